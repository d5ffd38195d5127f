import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onPath } from '../../support/on-path.ts';
import type { Env } from '../../support/paths.ts';
import { runProgram } from '../../support/run-program.ts';
import { homeOf } from '../homes.ts';
import type { Row } from '../launcher.ts';
import type { Act, Tokens, Trace } from '../numbers.ts';
import { isWithin, roleIn, rowOf } from '../rows.ts';

/** opencode counts the cache and the reasoning apart. */
export function tokensOf({ input = 0, output = 0, reasoning = 0, cache = {} }: Row): Tokens {
  const cached = cache.read ?? 0;
  return { input: input + cached + (cache.write ?? 0), cached, output: output + reasoning };
}

export const isRefusal = ({ status, error }: Row): boolean =>
  status === 'error' && /^Denied by a hook|rejected permission|a rule which prevents/.test(error);

/** The parts of each message since a time, without the bulky output of tools. */
const query = (since: number): string => `
  select s.id, s.parent_id, s.directory, p.time_created as at, json_extract(m.data, '$.role') as role,
    json_extract(m.data, '$.agent') as agent,
    json_set(json_remove(p.data, '$.state.output', '$.state.metadata.output', '$.state.attachments'),
      '$.text', substr(json_extract(p.data, '$.text'), 1, 100)) as part
  from part p join message m on m.id = p.message_id join session s on s.id = p.session_id
  where p.time_created >= ${Math.floor(since)} order by p.time_created, p.id`;

function actOf({ at, role, part }: Row): Act[] {
  const { type, tool, state = {}, tokens = {} } = rowOf(part) ?? {};
  if (type === 'compaction') return [{ at, kind: 'compaction' }];
  // The same tokens are on the message and on the session too.
  if (type === 'step-finish') return [{ at, kind: 'request', tokens: tokensOf(tokens) }];
  if (type !== 'tool') return role === 'user' ? [{ at, kind: 'prompt' }] : [];
  const failed = state.status === 'error' || tool === 'invalid' || Boolean(state.metadata?.exit);
  const outcome = isRefusal(state) ? 'refused' : failed ? 'error' : 'ok';
  return [{ at, kind: 'call', call: JSON.stringify([tool, state.input]), outcome }];
}

/** Its transcripts are in SQLite, which Node 20 cannot read, so opencode itself is asked. */
export async function opencodeTraces(root: string, env: Env, since: number): Promise<Trace[]> {
  const data = join(env.XDG_DATA_HOME ?? join(homeOf(env), '.local/share'), 'opencode');
  const [program] = onPath('opencode', env);
  if (!program || !existsSync(data) || !readdirSync(data).some((name) => name.endsWith('.db'))) return [];
  const words = [program, 'db', query(since), '--format', 'json', '--pure'];
  const { stdout } = await runProgram(words, { cwd: root, env, timeoutMs: 120_000 });
  const rows = (JSON.parse(stdout) as Row[]).filter(({ directory }) => isWithin(directory, root));
  return [...new Set(rows.map(({ id }) => id))].map((id) => {
    const own = rows.filter((row) => row.id === id);
    const { parent_id, agent, part } = own[0] ?? {};
    const name = parent_id ? agent : (roleIn(part) ?? 'main');
    return { harness: 'opencode', id, agent: name, parent: parent_id ?? undefined, acts: own.flatMap(actOf) };
  });
}
