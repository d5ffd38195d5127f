import type { NewEvent } from '../../../session/events.ts';
import { type Finding, isOpen, runOf } from '../../../session/state.ts';
import type { Turn } from '../../part.ts';
import { plays } from '../../roles.ts';
import type { Entry } from './entry.ts';

function problemWith(turn: Turn, finding: Finding, entry: Entry): string | undefined {
  const { round } = turn.session.state;
  if (finding.status === 'withdrawn') return 'it was withdrawn, and its ID is never used again';
  switch (entry.status) {
    case 'withdrawn':
      return entry.reason ? undefined : 'withdrawing needs a `reason`';
    case 'awaiting-decision':
      return (entry.decision ?? finding.decision) ? undefined : 'say under `decision` what must be decided';
    case 'closed-by-decision':
      if (!plays(turn, 'manager')) return 'only the manager records a decision';
      return entry.by && entry.where ? undefined : 'closing needs `by` (who decided) and `where` (a link or a place)';
    case 'fixed': {
      if (finding.scenarios.length > 0)
        return `it is fixed when ${finding.scenarios.join(', ')} passes on a new build, not by saying so`;
      const shown = entry.scenario && runOf(round, entry.scenario)?.outcome === 'pass';
      if (finding.round === round.number) return 'it was found on this very build';
      return shown ? undefined : 'name under `scenario` one that repeats it and passed in this round';
    }
    default:
      return undefined;
  }
}

/** The event that an entry's `status` or `same-as` asks for, or why it cannot be had. */
export function statusChange(turn: Turn, finding: Finding, entry: Entry): NewEvent | string | undefined {
  const { key } = finding;
  const { status, reason, by, where, scenario, 'same-as': twin } = entry;
  if (twin) {
    const other = turn.session.state.findings.find(({ id }) => id === twin);
    if (finding.status === 'withdrawn') return undefined;
    if (!other || other === finding || !isOpen(other)) return `${twin} is no other open finding`;
    if (finding.scenarios.length === 0 && finding.requirement !== other.requirement)
      return `${twin} is against another requirement`;
    return { type: 'finding-merged', data: { key, into: other.key } };
  }
  if (!status || status === finding.status || (status === 'open' && isOpen(finding))) return undefined;
  const data = { key, status, reason, decidedBy: by, where, ...(status === 'fixed' && { scenario }) };
  return problemWith(turn, finding, entry) ?? { type: 'finding-status', data };
}
