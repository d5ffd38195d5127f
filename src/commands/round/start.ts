import * as z from 'zod';
import { fenced } from '../../pipeline/briefs/task-section.ts';
import { briefRole } from '../../pipeline/briefs.ts';
import { dueAfterRun } from '../../pipeline/due-text.ts';
import { liveRunOf } from '../../pipeline/execute/live-run.ts';
import { openRound } from '../../pipeline/open-round.ts';
import { roundJson } from '../../pipeline/outcome.ts';
import type { Turn } from '../../pipeline/part.ts';
import { renderSession } from '../../report/render.ts';
import { parseStep } from '../../scenario/load.ts';
import { clip } from '../../support/text.ts';
import { command } from '../command.ts';
import { opening } from './flags.ts';

const FIRST_PAGE_LIMIT = 1500;

/** The application's front page, left open for the agent. Nothing where a replay has spoken, or there is no page. */
async function firstPage(turn: Turn): Promise<string[]> {
  const { preflight, degradations, runs, explored } = turn.session.state.round;
  if (!preflight?.reachable || degradations.includes('browser') || runs.length + explored.length > 0) return [];
  const live = liveRunOf(turn);
  const [entry] = await live.run(parseStep({ open: '/' }));
  if (entry?.result.outcome !== 'pass') return [`First page: ${entry?.result.reason}`];
  return [`First page:\n${fenced(clip(await live.look({}), FIRST_PAGE_LIMIT))}`];
}

export default command({
  name: 'start',
  description: 'Opens or continues a round: preflight, replay of what is recorded, and your brief',
  effect: 'act',
  input: z.object(opening),
  positionals: ['task'],
  async run(input, context) {
    const { turn, lines } = await openRound(context, { ...input, agent: 'chat' });
    const brief = input.preflight ? undefined : briefRole(turn, 'manager').brief;
    const page = input.preflight ? [] : await firstPage(turn);
    const { notices } = await renderSession(turn.project, turn.session);
    const text = [...(brief ? [brief, '\n## Now'] : []), ...lines, ...notices, ...page, dueAfterRun(turn)].join('\n');
    const [notice] = turn.project.notices;
    return {
      text: notice ? `${notice}\n${text.replace(`${notice}\n`, '')}` : text,
      json: { ...roundJson(turn), brief, notes: lines },
    };
  },
});
