import { isDeepStrictEqual } from 'node:util';
import { parse, stringify, TomlError } from 'smol-toml';
import { QaError } from '../../support/errors.ts';
import { SERVER } from '../roles.ts';
import type { Piece } from './piece.ts';
import { isOurs, nameTaken } from './program.ts';

type Table = Record<string, unknown>;

const HEADER = `[mcp_servers.${SERVER}]`;
/** Our table or one below it, up to its last key: a comment after that belongs to what follows. */
const TABLE = new RegExp(
  `\\n?^\\[mcp_servers\\.${SERVER}[.\\]].*(?:(?:\\n[ \\t]*(?:#.*)?)*\\n[ \\t]*[^[#\\s].*)*\\n?`,
  'gm',
);

/** The file's settings: our server's, and all the others. */
function split(path: string, text: string): { ours?: Table; rest: Table } {
  try {
    const { mcp_servers, ...others } = parse(text);
    const { [SERVER]: ours, ...servers } = (mcp_servers ?? {}) as Record<string, Table>;
    return { ours, rest: { ...others, servers } };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0];
    throw new QaError('bad-settings', `${path}:${error.line}: ${cause}.`, 'Mend the file, then repeat.');
  }
}

/** TOML has no library that edits in place, so the text is cut by pattern and the result is checked by parsing it. */
function rewritten(path: string, text: string, server: Table | undefined): string {
  const rest = text.replace(TABLE, '');
  const table = server && stringify({ mcp_servers: { [SERVER]: server } }).replace(/\n*$/, '\n');
  const result = table ? `${rest.trim() ? `${rest.replace(/\n?$/, '\n')}\n` : ''}${table}` : rest;
  try {
    const after = split(path, result);
    if (isDeepStrictEqual(after.rest, split(path, text).rest) && Boolean(after.ours) === Boolean(server)) return result;
  } catch {
    // Refused below.
  }
  throw new QaError(
    'bad-settings',
    `${path} has its MCP servers in a form that cannot be edited safely.`,
    `Write each as a table of its own, such as ${HEADER}, then repeat.`,
  );
}

/** Our MCP server in Codex's `config.toml`. Keys that the user added to it are kept. */
export function tomlServer(path: string, keys: Table & { env_vars: string[] }): Piece {
  return {
    path,
    add(text = '') {
      const { ours } = split(path, text);
      if (ours && !isOurs(ours)) throw nameTaken(path);
      const named = Array.isArray(ours?.env_vars) ? ours.env_vars : [];
      const server = { ...ours, ...keys, env_vars: [...new Set([...named, ...keys.env_vars])] };
      return isDeepStrictEqual(server, { ...ours }) ? text : rewritten(path, text, server);
    },
    remove(text) {
      if (!isOurs(split(path, text).ours)) return text;
      const rest = rewritten(path, text, undefined);
      return rest.trim() ? rest : undefined;
    },
  };
}
