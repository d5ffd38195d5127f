import { join } from 'node:path';
import { profileFile } from '../../profile/file.ts';
import { readText } from '../../support/files.ts';
import type { Env } from '../../support/paths.ts';
import { homeOf } from '../homes.ts';
import type { Target } from './piece.ts';
import { programFor } from './program.ts';

/** The names of the secrets in a project's profile. It is read as text, so that a broken one stops no install. */
function secretNames(root: string): string[] {
  const file = profileFile(root);
  const text = file ? readText(join(root, file)).replace(/(^|\s)#.*$/gm, '') : '';
  const found = text.matchAll(/\{\{\s*secret\.(\w+)|\b(?:token|password|user|key):\s*["']?([A-Z][A-Z0-9_]+)\b/g);
  return [...new Set([...found].map(([, secret, token]) => secret ?? token ?? ''))].sort();
}

export function targetFor(scope: Target['scope'], root: string, env: Env): Target {
  const inProject = scope === 'project';
  return {
    base: inProject ? root : homeOf(env),
    scope,
    env,
    program: programFor(inProject ? root : undefined, env),
    variables: secretNames(root),
  };
}
