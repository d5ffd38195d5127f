import * as z from 'zod';
import { type FixResult, runFix } from '../../pipeline/fix-loop/run-fix.ts';
import type { FixEnding } from '../../session/service-events.ts';
import { EXIT, type ExitCode } from '../../support/errors.ts';
import { clip, oneLine, plural } from '../../support/text.ts';
import { command } from '../command.ts';
import { opening } from '../round/flags.ts';

const EXITS: Record<FixEnding, ExitCode> = {
  fixed: EXIT.done,
  unchanged: EXIT.failed,
  'out-of-passes': EXIT.failed,
  'expectations-edited': EXIT.failed,
  blocked: EXIT.unsettled,
  'needs-context': EXIT.unsettled,
  unsettled: EXIT.unsettled,
};

const failureLines = ({
  id,
  title,
  status,
  firstRound,
  claims,
  reRaised,
  regressionTests,
}: FixResult['failures'][number]): string[] => [
  `${id} ${status}, from round ${firstRound}${reRaised > 0 ? `, raised again ${plural(reRaised, 'time')}` : ''}: ${clip(oneLine(title), 160)}`,
  ...claims.map((claim) => `  claimed: ${claim}`),
  ...regressionTests.map((file) => `  regression test: ${file}`),
];

export default command({
  name: 'fix',
  description: "Hand a task's failures to an engineer agent and replay, for at most three passes",
  effect: 'act',
  input: z.object({
    ...z.object(opening).omit({ build: true, mode: true, preflight: true }).shape,
    engineer: z
      .string()
      .optional()
      .describe('A harness, or a command that reads its brief from stdin. Default: `gate.engineer`'),
    context: z.string().optional().describe("The answer to the engineer's question"),
  }),
  positionals: ['task'],
  async run(input, context) {
    const { lines, ...result } = await runFix(context, input);
    const { ending, passes, reason, failures, report } = result;
    const text = [
      `Fix loop: ${ending}, after ${plural(passes, 'pass', 'passes')}. ${reason}`,
      ...failures.flatMap(failureLines),
      ...lines,
      `Report: ${report}`,
      ...(ending === 'needs-context' ? ['Repeat this with --context and the answer.'] : []),
    ];
    return { exit: EXITS[ending], text: text.join('\n'), json: result };
  },
});
