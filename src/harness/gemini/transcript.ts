import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Env } from '../../support/paths.ts';
import { geminiHome } from '../homes.ts';
import type { Row } from '../launcher.ts';
import type { Act, Trace } from '../numbers.ts';
import { isWithin, roleIn, rowOf, rowsOf, transcriptsIn } from '../rows.ts';

export const REFUSAL = /^Tool execution (?:blocked|denied|for .* requires user confirmation)|denied by policy/i;

function callOf({ name, args, status, result }: Row, at: number): Act {
  const { output = '', error = '' } = result?.[0]?.functionResponse?.response ?? {};
  const failed = status === 'error' || (name === 'run_shell_command' && /^Exit Code: [1-9]/m.test(output));
  const outcome = status === 'cancelled' || REFUSAL.test(error) ? 'refused' : failed ? 'error' : 'ok';
  return { at, kind: 'call', call: JSON.stringify([name, args]), outcome };
}

function actsOf({ type, timestamp, content, tokens, toolCalls = [] }: Row): Act[] {
  const at = Date.parse(timestamp);
  // A compaction leaves only its summary. The requests that made it are written down nowhere.
  if (type === 'user')
    return [{ at, kind: JSON.stringify(content).includes('<state_snapshot>') ? 'compaction' : 'prompt' }];
  if (!tokens) return [];
  const { input = 0, cached = 0, output = 0, thoughts = 0 } = tokens;
  const request: Act = { at, kind: 'request', tokens: { input, cached, output: output + thoughts } };
  return [request, ...toolCalls.map((call: Row) => callOf(call, at))];
}

/** A message is written again each time that it changes, and without its tokens when the history is rewritten. */
function messagesOf(rows: Row[]): Row[] {
  const messages = new Map<string, Row>();
  for (const row of rows.flatMap((each) => each.$set?.messages ?? each)) {
    if (row.id && (row.tokens || !messages.has(row.id))) messages.set(row.id, row);
  }
  return [...messages.values()];
}

export function geminiTraces(root: string, env: Env, since: number): Trace[] {
  const registry = join(geminiHome(env), 'projects.json');
  const projects: Row = (existsSync(registry) && rowOf(readFileSync(registry, 'utf8'))?.projects) || {};
  const chats = Object.entries(projects)
    .filter(([path]) => isWithin(path, root))
    .flatMap(([, name]) => transcriptsIn(join(geminiHome(env), 'tmp', name, 'chats'), since))
    .map((path) => ({ path, rows: rowsOf(path) }))
    .map(({ path, rows }) => ({ path, head: rows[0] ?? {}, messages: messagesOf(rows) }));
  const calls = chats.flatMap(({ messages }) => messages.flatMap(({ toolCalls = [] }) => toolCalls));
  return chats.map(({ path, head: { sessionId: id, kind }, messages }) => {
    const trace = { harness: 'gemini' as const, id, acts: messages.flatMap(actsOf) };
    if (kind !== 'subagent') return { ...trace, agent: roleIn(messages.slice(0, 2)) ?? 'main' };
    const agent = calls.find(({ agentId }) => agentId === id)?.args?.agent_name ?? 'subagent';
    return { ...trace, agent, parent: basename(dirname(path)) };
  });
}
