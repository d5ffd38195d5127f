import { breakLines } from '../../automation/prove/print.ts';
import { type Autotest, isSettled } from '../../session/automation.ts';
import { MAX_ATTEMPTS } from './pending.ts';

const RED = 'It fails, as the requirement does. Once it passes unchanged on a fixed build, it is proven. It says:';

export function autotestLines(test: Autotest): string[] {
  const { status, file, covers, reason, breaks, attempt, ms } = test;
  const tries = isSettled(test) ? '' : `, attempt ${attempt} of ${MAX_ATTEMPTS}`;
  const details = [...breakLines(breaks), ...(status === 'red' ? [RED] : []), ...reason.split('\n')];
  return [
    `${status}  ${file} (${covers.join(', ')}; ${(ms / 1000).toFixed(1)} s${tries})`,
    ...details.map((line) => `  ${line}`),
  ];
}
