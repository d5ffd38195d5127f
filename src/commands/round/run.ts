import * as z from 'zod';
import { openRound } from '../../pipeline/open-round.ts';
import { exitOfRound, roundJson } from '../../pipeline/outcome.ts';
import { runRound } from '../../pipeline/run-round.ts';
import { EXIT } from '../../support/errors.ts';
import { command } from '../command.ts';
import { opening } from './flags.ts';

export default command({
  name: 'run',
  description: 'One whole round, unattended; the same task again is the retest',
  help: 'With `--agent none` it runs the given and the recorded scenarios, and lists the rest as not covered.',
  effect: 'post',
  input: z.object({ ...opening, agent: z.enum(['none']).default('none').describe('Who tests') }),
  positionals: ['task'],
  async run(input, context) {
    if (input.preflight) {
      const { turn, lines } = await openRound(context, input);
      const exit = turn.session.state.round.preflight?.status === 'blocked' ? EXIT.unsettled : EXIT.done;
      return { exit, text: lines.join('\n'), json: roundJson(turn) };
    }
    const { turn, lines } = await runRound(context, input);
    return { exit: exitOfRound(turn), text: lines.join('\n'), json: { ...roundJson(turn), notes: lines } };
  },
});
