import type { StepResult } from '../model/results.ts';
import { asCleanup, needsPage, savedBy } from '../scenario/kinds.ts';
import type { Step } from '../scenario/step.ts';
import { namesIn } from '../scenario/template.ts';
import { clip, oneLine } from '../support/text.ts';
import { stops } from './report.ts';
import type { Stage } from './stage.ts';

export interface Cleaned {
  steps: StepResult[];
  leftovers: string[];
}

/** A step that ran, as it was written and as it went. */
export type Ran = [Step, StepResult];

/** A write that got no refusal may have made something. */
const mayHaveMade = ({ requests, blockedBy }: StepResult): boolean =>
  !blockedBy && requests.some(({ write, status = 0 }) => write && status < 400);

const isGone = ({ requests, outcome }: StepResult): boolean => {
  const last = requests.at(-1);
  return outcome === 'fail' && last?.via === 'api' && last.method === 'DELETE' && [404, 410].includes(last.status ?? 0);
};

const leftover = (result: StepResult, why: string): string => {
  const request = result.kind === 'api' && result.requests[0];
  return `${clip(oneLine(request ? `${request.method} ${request.path}` : result.source.text), 90)} (${clip(why, 70)})`;
};

/** Runs every cleanup step that still can run, whatever became of the one before, and lists what may be left. */
export async function cleanUp(steps: Step[], ran: Ran[], stage: Stage): Promise<Cleaned> {
  const cleaned: Cleaned = { steps: [], leftovers: [] };
  const savers = [...ran];
  let offTrack = false;
  for (const step of steps.map(asCleanup)) {
    const number = cleaned.steps.length + 1;
    const unsaved = savers.find(([saver]) =>
      savedBy(saver).some((name) => !(name in stage.setup.scope.vars) && namesIn(step).includes(name)),
    );
    if (step.kind === 'open') offTrack = false;
    const skipped = unsaved || (offTrack && needsPage(step));
    const [result = stage.notReached(step, 'cleanup', number)] = skipped
      ? []
      : await stage.run([step], 'cleanup', number);
    if (isGone(result)) Object.assign(result, { outcome: 'pass', reason: '', detail: undefined, checks: [] });
    cleaned.steps.push(result);
    savers.push([step, result]);
    if (needsPage(step) && (unsaved || stops(result))) offTrack = true;
    if (stops(result)) cleaned.leftovers.push(leftover(result, result.reason));
    if (unsaved && unsaved[1].phase !== 'cleanup' && wroteBy(unsaved, ran)) {
      cleaned.leftovers.push(leftover(result, 'not run: the value that it needs was never saved'));
    }
  }
  return cleaned;
}

/** Whether the step that was to save a value made something; for a step that only reads, whether one before it did. */
function wroteBy([saver, result]: Ran, ran: Ran[]): boolean {
  if (saver.kind === 'api' && !saver.subject.startsWith('GET ')) return mayHaveMade(result);
  return ran.some(
    ([, earlier]) => earlier.phase === result.phase && earlier.number <= result.number && mayHaveMade(earlier),
  );
}
