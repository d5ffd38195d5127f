import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { QaError } from '../../support/errors.ts';
import { onPath } from '../../support/on-path.ts';
import { packagePath } from '../../support/package.ts';
import type { Env } from '../../support/paths.ts';
import { shellWord } from '../../support/run-program.ts';
import { SERVER } from '../roles.ts';

/** Runs the project's copy or the global one, and never downloads. */
export const THROUGH_NPX = ['npx', '--no-install', 'proofmark'];

export const ownScript = (): string => packagePath('dist', 'qa.cjs');

const isThis = (path: string): boolean => existsSync(path) && realpathSync(path) === realpathSync(ownScript());

/** The words that start this installation, without a path of this machine where that can be done. */
export function programFor(root: string | undefined, env: Env): string[] {
  if (root && isThis(join(root, 'node_modules/proofmark/dist/qa.cjs'))) return THROUGH_NPX;
  // npx and npm scripts put folders on the PATH that the harness will not have.
  const lasting = (name: string): boolean => onPath(name, env).some((path) => isThis(path) && !/\.bin.\w+$/.test(path));
  const name = ['qa', 'proofmark'].find(lasting);
  return name ? [name] : ['node', ownScript()];
}

export const shellLine = (words: string[]): string => words.map(shellWord).join(' ');

/** Whether a server or hook in the user's settings is one that starts Proofmark. */
export const isOurs = (entry: unknown): boolean =>
  /(?:"qa|\bproofmark|\bqa\.cjs)(?:'? hook |","mcp"\])/.test(JSON.stringify(ordered(entry)) ?? '');

/** A server's command and arguments side by side, in whatever order its keys were saved. */
function ordered(entry: unknown): unknown {
  const { command, args } = (entry ?? {}) as { command?: unknown; args?: unknown };
  return command ? [command, args ?? []].flat() : entry;
}

export const nameTaken = (path: string): QaError =>
  new QaError('in-the-way', `${path} has another MCP server named "${SERVER}".`, 'Rename that one, then repeat.');
