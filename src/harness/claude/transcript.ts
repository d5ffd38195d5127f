import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Env } from '../../support/paths.ts';
import { claudeHome } from '../homes.ts';
import type { Row } from '../launcher.ts';
import { type Act, type Tokens, type Trace, tokensIn } from '../numbers.ts';
import { isWithin, roleIn, rowOf, rowsOf, transcriptsIn } from '../rows.ts';

export function tokensOf(usage: Row): Tokens {
  const cached = usage.cache_read_input_tokens ?? 0;
  const input = (usage.input_tokens ?? 0) + (usage.cache_creation_input_tokens ?? 0) + cached;
  return { input, cached, output: usage.output_tokens ?? 0 };
}

/** A whole session's tokens, subagents and compactions included. */
export function totalOf(modelUsage: Row = {}): Tokens {
  const sum = (key: string): number => Object.values(modelUsage).reduce((total, use) => total + (use[key] ?? 0), 0);
  const cached = sum('cacheReadInputTokens');
  return { input: sum('inputTokens') + sum('cacheCreationInputTokens') + cached, cached, output: sum('outputTokens') };
}

const blocksOf = (row: Row): Row[] => (Array.isArray(row.message?.content) ? row.message.content : []);

function outcomes(rows: Row[]): Map<string, 'error' | 'refused'> {
  const failed = rows.flatMap((row) =>
    blocksOf(row)
      .filter((block) => block.type === 'tool_result' && block.is_error)
      .map((block) => [block.tool_use_id, row.toolDenialKind ? 'refused' : 'error'] as const),
  );
  return new Map(failed);
}

/** A message is written as a row for each of its blocks, each with the usage so far; a fork copies rows. */
function actsOf(all: Row[], seen: Set<string>): Act[] {
  const rows = all.filter(({ uuid }) => uuid && !seen.has(uuid) && seen.add(uuid));
  const failed = outcomes(rows);
  const requests = new Map<string, Act>();
  const acts: Act[] = [];
  for (const row of rows) {
    const at = Date.parse(row.timestamp);
    if (row.subtype === 'compact_boundary')
      acts.push({ at, kind: 'compaction' }, { at, kind: 'request', tokens: tokensOf({}) });
    if (row.type === 'user') acts.push({ at, kind: 'prompt' });
    if (row.type !== 'assistant' || !row.message?.usage || row.message.model === '<synthetic>') continue;
    requests.set(row.message.id, { at, kind: 'request', tokens: tokensOf(row.message.usage) });
    for (const { type, id, name, input } of blocksOf(row)) {
      if (type === 'tool_use')
        acts.push({ at, kind: 'call', call: JSON.stringify([name, input]), outcome: failed.get(id) ?? 'ok' });
    }
  }
  return [...acts, ...requests.values()];
}

function identityOf(path: string, rows: Row[]): Omit<Trace, 'acts'> {
  const id = basename(path, '.jsonl');
  const role = roleIn(rows.find(({ type }) => type === 'user')?.message);
  if (basename(dirname(path)) !== 'subagents') return { harness: 'claude', id, agent: role ?? 'main' };
  const meta = path.replace(/\.jsonl$/, '.meta.json');
  const agent = (existsSync(meta) && rowOf(readFileSync(meta, 'utf8'))?.agentType) || 'subagent';
  return { harness: 'claude', id, agent, parent: basename(dirname(dirname(path))) };
}

/** A compaction's request has no row. Its tokens are what the total, written when a session ends, has above the rows. */
function compactionCost(trace: Trace, rows: Row[], traces: Trace[], since: number): Act[] {
  const state = rows.findLast(({ type }) => type === 'cost-state');
  const compaction = trace.acts.findLast(({ kind }) => kind === 'compaction');
  // The subagents of a session that began earlier may not have been read.
  if (!state || !compaction || trace.acts.some(({ at }) => at < since)) return [];
  const total = totalOf(state.modelUsage);
  const listed = tokensIn(
    traces.filter(({ id, parent }) => [id, parent].includes(trace.id)).flatMap(({ acts }) => acts),
  );
  const rest = (key: keyof Tokens): number => Math.max(0, total[key] - listed[key]);
  return [
    {
      at: compaction.at,
      kind: 'unlisted',
      tokens: { input: rest('input'), cached: rest('cached'), output: rest('output') },
    },
  ];
}

export function claudeTraces(root: string, env: Env, since: number): Trace[] {
  const projects = join(claudeHome(env), 'projects');
  // A folder is named after where the session began, and a long name is cut.
  const prefix = root.replace(/[^a-zA-Z0-9]/g, '-').slice(0, 200);
  const folders = existsSync(projects) ? readdirSync(projects).filter((name) => name.startsWith(prefix)) : [];
  const seen = new Set<string>();
  const read = folders
    .flatMap((name) => transcriptsIn(join(projects, name), since))
    .map((path) => ({ path, rows: rowsOf(path) }))
    .filter(({ rows }) => rows.some(({ cwd }) => isWithin(cwd, root)))
    .map(({ path, rows }) => ({ rows, trace: { ...identityOf(path, rows), acts: actsOf(rows, seen) } }));
  const traces = read.map(({ trace }) => trace);
  for (const { rows, trace } of read) trace.acts.push(...compactionCost(trace, rows, traces, since));
  return traces;
}
