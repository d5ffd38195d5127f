import { ranOnPage } from '../../../model/results.ts';
import { fieldsOf, STEP_KINDS } from '../../../scenario/kinds.ts';
import type { Round } from '../../../session/state.ts';

const ACTIONS: string[] = STEP_KINDS.filter((kind) => fieldsOf(kind).has('sends'));

/** The live steps that a reader must also take to reach the cited ones: their actor's actions since its last `open`. */
export function leadUpTo(cited: number[], { explored }: Round): number[] {
  const live = explored.flatMap(({ number, steps: [step], scenario }) =>
    step && !scenario && ranOnPage(step) ? [{ ...step, number }] : [],
  );
  const needed = live
    .filter(({ number }) => cited.includes(number))
    .flatMap((step) => {
      const before = live.filter(({ number, as }) => number <= step.number && as === step.as);
      const opened = before.findLastIndex(({ kind }) => kind === 'open');
      return before.slice(Math.max(opened, 0));
    })
    .filter(({ number, kind, outcome }) => !cited.includes(number) && ACTIONS.includes(kind) && outcome !== 'blocked');
  return [...new Set(needed.map(({ number }) => number))];
}
