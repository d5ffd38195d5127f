import { isAction } from '../../scenario/kinds.ts';
import type { Step } from '../../scenario/step.ts';

/** Actions whose subject is a target, and no address, key or time. */
const isTargeted = (step: Step): boolean =>
  isAction(step) && !['open', 'press', 'reload', 'back', 'tab', 'offline', 'stub', 'clock'].includes(step.kind);

const isStep = (value: object): value is Step => 'kind' in value && 'source' in value && 'subject' in value;

/** The same data in one order of keys, and without where it was written. `loose` also drops what a repair may change. */
export function canonical(value: unknown, loose: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => canonical(item, loose));
  if (value === null || typeof value !== 'object') return value;
  const repairable =
    isStep(value) && loose
      ? ['within', ...(isAction(value) ? ['in', 'to'] : []), ...(isTargeted(value) ? ['subject'] : [])]
      : [];
  const dropped = isStep(value) ? ['source', ...repairable] : [];
  const entries = Object.entries(value).filter(([key, item]) => item !== undefined && !dropped.includes(key));
  return Object.fromEntries(
    entries.sort(([one], [other]) => (one < other ? -1 : 1)).map(([key, item]) => [key, canonical(item, loose)]),
  );
}
