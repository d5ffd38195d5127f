import { explore } from '../../pipeline/execute/explore.ts';
import { permit } from '../../pipeline/permit.ts';
import { printLive } from '../../runner/print/live.ts';
import { exitOf } from '../../runner/print/results.ts';
import { needsPage } from '../../scenario/kinds.ts';
import type { Step } from '../../scenario/step.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { localFolder } from '../../support/local.ts';
import type { Context, Reply } from '../command.ts';
import { type Bench, closingLines, reviveApplication } from './bench.ts';

/** The pages of a host that was killed are gone, and nothing may be concluded from that. */
export function refuseLostPage({ live }: Bench, { host }: Context): void {
  if (!host.followsCrash || live.hasPage) return;
  throw new QaError(
    'browser-lost',
    'Blocked: the browser was lost, and its page with it.',
    'Open the page again: `qa open PATH`.',
    EXIT.unsettled,
  );
}

/** Runs live steps, and answers with what each caused. */
export async function takeSteps(bench: Bench, steps: Step[], context: Context, reason?: string): Promise<Reply> {
  const { turn, live } = bench;
  if (turn) permit(turn, 'explore', reason);
  const first = steps.find(needsPage);
  if (first && !['open', 'stub', 'clock', 'offline'].includes(first.kind)) refuseLostPage(bench, context);
  await reviveApplication(bench);
  if (first) localFolder(bench.project.root);
  const entries = turn ? await explore(turn, live, steps, reason) : await live.run(steps);
  const ran = entries.flatMap(({ result: { outcome } }) => (outcome === 'not-reached' ? [] : [{ outcome }]));
  return {
    exit: exitOf(ran),
    text: [printLive(entries), ...closingLines(bench)].join('\n'),
    json: { steps: entries.map(({ number, result, shown, saved }) => ({ ...result, number, shown, saved })) },
  };
}
