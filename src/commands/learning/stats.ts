import * as z from 'zod';
import { summaryOf } from '../../learning/digest/rounds.ts';
import { statsByMonth, statsOf, statsTable } from '../../learning/digest/stats.ts';
import { sessionIds } from '../../session/lookup.ts';
import { Session } from '../../session/session.ts';
import { projectRoot } from '../../support/paths.ts';
import { command } from '../command.ts';

export default command({
  name: 'stats',
  description: "Shows this project's rounds by month: retest share, time, tokens, findings and withdrawn findings",
  effect: 'read',
  input: z.object({}),
  async run(_, { cwd }) {
    const root = projectRoot(cwd);
    const rounds = sessionIds(root).flatMap((id) => {
      const session = new Session(root, id);
      if (!session.exists) return [];
      const { state } = session;
      return state.rounds.map((round) => summaryOf(state, round));
    });
    const [months, total] = [statsByMonth(rounds), statsOf(rounds)];
    const text = rounds.length ? statsTable({ ...months, All: total }) : 'This project has had no round yet.';
    return { text, json: { months, total } };
  },
});
