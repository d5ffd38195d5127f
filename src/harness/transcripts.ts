import type { Env } from '../support/paths.ts';
import { claudeTraces } from './claude/transcript.ts';
import { codexTraces } from './codex/transcript.ts';
import { geminiTraces } from './gemini/transcript.ts';
import { type AgentNumbers, numbersOf } from './numbers.ts';
import { opencodeTraces } from './opencode/transcript.ts';

const READERS = [claudeTraces, codexTraces, opencodeTraces, geminiTraces];

interface Span {
  root: string;
  env: Env;
  /** An ISO time. */
  since: string;
}

/** The numbers of each agent that worked in a project since a time, in the order in which they began. */
export async function readNumbers({ root, env, since }: Span): Promise<AgentNumbers[]> {
  const from = Date.parse(since);
  // A transcript that cannot be read costs the retro its numbers, and must not cost the round.
  const read = await Promise.allSettled(READERS.map(async (reader) => reader(root, env, from)));
  return read
    .flatMap((result) => (result.status === 'fulfilled' ? result.value : []))
    .flatMap((trace) => numbersOf(trace, from) ?? [])
    .sort((a, b) => a.startedAt.localeCompare(b.startedAt));
}
