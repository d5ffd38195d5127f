import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeWhole } from '../support/files.ts';
import { LOCAL, localFolder } from '../support/local.ts';

// A password that someone typed into an actor stays in this checkout. What is committed holds only its name.

const FILE = 'typed-secrets.json';

export function typedSecrets(root: string): Map<string, string> {
  const path = join(root, LOCAL, FILE);
  return new Map(existsSync(path) ? Object.entries(JSON.parse(readFileSync(path, 'utf8'))) : []);
}

/** The name under which this value is kept: `wanted`, unless the value has one already or that name is taken. */
export function keepTypedSecret(
  root: string,
  wanted: string,
  value: string,
  isTaken: (name: string) => boolean,
): string {
  const kept = typedSecrets(root);
  const [known] = [...kept].find(([name, other]) => other === value && name.startsWith(wanted)) ?? [];
  if (known) return known;
  let name = wanted;
  for (let count = 2; kept.has(name) || isTaken(name); count++) name = `${wanted}_${count}`;
  writeWhole(join(localFolder(root), FILE), JSON.stringify(Object.fromEntries(kept.set(name, value))), 0o600);
  return name;
}
