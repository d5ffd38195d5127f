import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readText } from '../support/files.ts';
import type { Env } from '../support/paths.ts';
import { parseEnvFile } from './env-file.ts';
import type { Masker } from './masker.ts';
import { isSecretName } from './names.ts';
import { typedSecrets } from './typed.ts';

/** Secret values by name. A value that was handed out is known to the masker. */
export interface Secrets {
  get(name: string): string | undefined;
  /** The names in the secrets file. */
  names?: string[];
}

/** The path of the file that the profile's `secrets` names. `none` and `env` name no file. */
export const secretsFile = (source: string, root: string): string | undefined =>
  ['none', 'env'].includes(source.toLowerCase()) ? undefined : resolve(root, source);

/**
 * The secrets that the profile's `secrets` names: `none`, `env`, or a file, over which the environment wins.
 * A file that is not there holds nothing, as in a fresh clone. An empty value is not set.
 */
export function openSecrets(
  source: string,
  { root, env, masker }: { root: string; env: Env; masker: Masker },
): Secrets {
  const typed = (name: string): string | undefined => {
    const value = typedSecrets(root).get(name);
    if (value) masker.add(value);
    return value;
  };
  if (source.toLowerCase() === 'none') return { get: typed };
  const path = secretsFile(source, root);
  const inFile = path && existsSync(path) ? parseEnvFile(readText(path, source), source) : new Map<string, string>();
  for (const [name, value] of inFile) if (isSecretName(name)) masker.add(value);
  return {
    names: [...inFile.keys()],
    get(name) {
      const twin = [...inFile.keys()].find((key) => key.toLowerCase() === name.toLowerCase());
      const value =
        (Object.hasOwn(env, name) && env[name]) || inFile.get(name) || inFile.get(twin ?? name) || undefined;
      if (value) masker.add(value);
      return value ?? typed(name);
    },
  };
}
