import * as z from 'zod';
import { openRound } from '../../pipeline/open-round.ts';
import { exitOfRound, roundJson } from '../../pipeline/outcome.ts';
import { runRound } from '../../pipeline/run-round.ts';
import { EXIT } from '../../support/errors.ts';
import { command } from '../command.ts';
import { opening } from './flags.ts';
import { agentFlags, runUnattended } from './unattended.ts';

export default command({
  name: 'run',
  description: 'One whole round, unattended; the same task again is the retest',
  help: 'With `--agent none` it runs the given and the recorded scenarios, and lists the rest as not covered.\nWith a harness, each role is a fresh process of it, and the same command resumes a run that was stopped.',
  effect: 'post',
  input: z.object({ ...opening, ...agentFlags }),
  positionals: ['task'],
  async run(input, context) {
    if (input.agent !== 'none') return runUnattended(input.agent, input, context);
    if (input.preflight) {
      const { turn, lines } = await openRound(context, input);
      const exit = turn.session.state.round.preflight?.status === 'blocked' ? EXIT.unsettled : EXIT.done;
      return { exit, text: lines.join('\n'), json: roundJson(turn) };
    }
    const { turn, lines } = await runRound(context, input);
    return { exit: exitOfRound(turn), text: lines.join('\n'), json: { ...roundJson(turn), notes: lines } };
  },
});
