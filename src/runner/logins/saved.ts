import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digest } from '../../support/digest.ts';
import { writeWhole } from '../../support/files.ts';
import { parseJson, stringifyJson } from '../../support/json.ts';
import { userHome } from '../../support/paths.ts';
import type { RunOptions } from '../options.ts';
import type { Login } from '../seat.ts';

/** In the user's own folder, so that no commit and no report can hold it. One per project, application and actor. */
export function loginFile(actor: string, { env, root, site }: RunOptions): string {
  const key = digest(JSON.stringify([root, site.url, actor]), 24);
  return join(userHome(env), 'logins', `${key}.json`);
}

/** A damaged file counts as none. */
export function readLogin(file: string): Login | undefined {
  if (!existsSync(file)) return undefined;
  try {
    const login = parseJson(readFileSync(file, 'utf8')) as unknown as Login;
    return Array.isArray(login.state.cookies) ? login : undefined;
  } catch {
    return undefined;
  }
}

export function saveLogin(file: string, login: Login): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeWhole(file, stringifyJson(login), 0o600);
}

/** Whether there was one. */
export function forgetLogin(file: string): boolean {
  const existed = existsSync(file);
  rmSync(file, { force: true });
  return existed;
}
