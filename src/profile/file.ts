import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const PROFILE_FILE = '.qa/profile.yaml';

/** The profile's path from the project's root, however its name is spelled. Nothing where there is none. */
export function profileFile(root: string): string | undefined {
  let names: string[];
  try {
    names = readdirSync(join(root, '.qa'));
  } catch {
    return undefined;
  }
  const name =
    names.find((entry) => entry === 'profile.yaml') ?? names.find((entry) => /^profile\.ya?ml$/i.test(entry));
  return name && `.qa/${name}`;
}
