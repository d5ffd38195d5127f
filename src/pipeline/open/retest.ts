import { stateAt } from '../../session/fold.ts';
import { isOpen, type SessionState } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { clip, oneLine } from '../../support/text.ts';

/** What the last round left undone, and what has changed since. Nothing in a first round. */
export function retestLines(state: SessionState): string[] {
  const { round } = state;
  if (round.number === 1) return [];
  const last = stateAt(state, round.number - 1);
  const { verdict, requirements } = verdictsOf(last);
  const undone = [
    ...last.findings
      .filter((one) => isOpen(one) || one.status === 'awaiting-decision')
      .map(({ id, status }) => `${id} ${status}`),
    ...requirements
      .filter((one) => ['partial', 'not-covered'].includes(one.verdict))
      .map((one) => `${one.id} ${one.verdict}`),
  ];
  const ended = last.round.deliveredAt ? `ended as ${verdict}` : 'was not finished';
  const lines = [
    `Retest: round ${last.round.number} ${ended}${undone.length > 0 ? `, and left ${undone.join(', ')}` : ''}.`,
  ];
  for (const { id, changed, dismissed } of state.requirements) {
    const was = last.requirements.find((one) => one.id === id);
    if (!was) lines.push(`${id} is new.`);
    else if (changed?.round === round.number)
      lines.push(`${id} has changed. It read: ${clip(oneLine(changed.from), 300)}`);
    else if (dismissed && !was.dismissed) lines.push(`${id} is no longer in the task.`);
  }
  return lines;
}
