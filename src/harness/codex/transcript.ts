import { join } from 'node:path';
import type { Env } from '../../support/paths.ts';
import { codexHome } from '../homes.ts';
import type { Row } from '../launcher.ts';
import type { Act, Trace } from '../numbers.ts';
import { isWithin, roleIn, rowsOf, transcriptsIn } from '../rows.ts';

export const REFUSAL =
  /blocked by PreToolUse hook|requires approval|rejected by (?:the )?user|user (?:rejected|cancelled)/i;

type Call = Act & { kind: 'call' };

const textOf = (output: unknown): string => (typeof output === 'string' ? output : (JSON.stringify(output) ?? ''));

function request({ usage = {} }: Row, at: number): Act {
  const { input_tokens = 0, cached_input_tokens = 0, output_tokens = 0 } = usage;
  return { at, kind: 'request', tokens: { input: input_tokens, cached: cached_input_tokens, output: output_tokens } };
}

/** A call may be a script, and what it ran follows it as items of their own: one that failed fails the call. */
function actsOf(rows: Row[]): Act[] {
  const acts = new Map<unknown, Act>();
  let last: Call | undefined;
  for (const row of rows) {
    const { type, payload = {} } = row;
    const at = Date.parse(row.timestamp);
    if (type === 'token_usage_record') acts.set(payload.response_id ?? row, request(payload, at));
    else if (type === 'compacted') acts.set(row, { at, kind: 'compaction' });
    else if (payload.type === 'task_started') acts.set(row, { at, kind: 'prompt' });
    else if (payload.type === 'function_call' || payload.type === 'custom_tool_call') {
      last = {
        at,
        kind: 'call',
        call: JSON.stringify([payload.name, payload.arguments ?? payload.input]),
        outcome: 'ok',
      };
      acts.set(payload.call_id, last);
    } else if (last && payload.type === 'item_completed' && payload.item?.status === 'failed') last.outcome = 'error';
    else if (String(payload.type).endsWith('_call_output')) {
      const call = acts.get(payload.call_id);
      const output = textOf(payload.output).slice(0, 400);
      if (call?.kind !== 'call') continue;
      if (REFUSAL.test(output)) call.outcome = 'refused';
      else if (output.includes('Script failed')) call.outcome = 'error';
    }
  }
  return [...acts.values()];
}

export function codexTraces(root: string, env: Env, since: number): Trace[] {
  return transcriptsIn(join(codexHome(env), 'sessions'), since).flatMap((path) => {
    const rows = rowsOf(path);
    const meta = rows.find(({ type }) => type === 'session_meta')?.payload;
    if (!isWithin(meta?.cwd, root)) return [];
    // A forked subagent's file begins with a copy of its parent's rows.
    const own = rows.filter(({ ordinal = Infinity }) => ordinal >= (meta.subagent_history_start_ordinal ?? 0));
    const role = roleIn(own.find(({ payload }) => payload?.item?.type === 'UserMessage'));
    const parent = meta.parent_thread_id;
    const agent = meta.agent_role ?? (parent ? 'subagent' : (role ?? 'main'));
    return [{ harness: 'codex', id: meta.id, agent, parent, acts: actsOf(own) }];
  });
}
