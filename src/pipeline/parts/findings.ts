import { captionsOf } from '../../report/captions.ts';
import { CELL_LIMIT, wholeCell } from '../../report/cell.ts';
import type { Wording } from '../../session/events.ts';
import { type Finding, isOpen, type SessionState } from '../../session/state.ts';
import { type Gap, type Part, submitKey, type Turn } from '../part.ts';
import { record } from '../record.ts';
import { isRequirement, listOf } from './fields.ts';
import { type Entry, entrySchema, wordingIn } from './findings/entry.ts';
import { openFinding } from './findings/new-finding.ts';
import { statusChange } from './findings/status.ts';

/** By id, by its red scenario, or by its title, so that a document can be sent twice. */
function meantBy({ findings }: SessionState, { id, scenario, title }: Entry): Finding | undefined {
  if (id) return findings.find((finding) => finding.id === id);
  const standing = findings.filter(({ status }) => status !== 'withdrawn');
  return (
    standing.find(({ scenarios }) => scenario && scenarios.includes(scenario)) ??
    standing.find((one) => one.title === title)
  );
}

/** Records one entry. Gives what is wrong with it, if anything. */
async function takeEntry(turn: Turn, entry: Entry): Promise<string | undefined> {
  const { session } = turn;
  const tooLong = (wording: Wording): string | undefined => {
    const length = wholeCell({ ...wording, wordedBy: 'agent' }, captionsOf(turn.project)).length;
    return length > CELL_LIMIT ? `its words come to ${length} characters, and the limit is ${CELL_LIMIT}` : undefined;
  };
  const known = meantBy(session.state, entry);
  if (entry.id && !known) return 'there is no such finding. Leave `id` out for a new one';
  const opened = known ?? (await openFinding(turn, entry, tooLong));
  if ('problem' in opened) return opened.problem;
  const wording = wordingIn(entry);
  if (known && (Object.keys(wording).length > 0 || entry.requirement !== undefined)) {
    const problem = tooLong({ ...known, ...wording });
    if (problem) return problem;
    record(turn, 'decide', {
      type: 'finding-worded',
      data: { key: known.key, wording, requirement: entry.requirement },
    });
  }
  const finding = session.state.findings.find(({ key }) => key === opened.key);
  const change = finding && statusChange(turn, finding, entry);
  if (typeof change === 'object') record(turn, 'decide', change);
  return typeof change === 'string' ? change : undefined;
}

const findings = submitKey({
  schema: listOf(entrySchema),
  roles: ['manager', 'qa-manual'],
  transition: 'decide',
  async take(entries, turn, refuse) {
    for (const entry of entries) {
      if (entry.requirement && !isRequirement(turn.session.state, entry.requirement, refuse)) continue;
      const problem = await takeEntry(turn, entry);
      if (problem) refuse(`${entry.id ?? entry.scenario ?? entry.title ?? 'an entry'}: ${problem}`);
    }
    return [];
  },
});

const wordingGap = ({ id, requirement, scenarios }: Finding): Gap => ({
  stage: 'run',
  role: 'qa-manual',
  requirement: requirement ?? undefined,
  text: `Word ${id} (${scenarios.join(', ')}) for a reader who was not there.`,
  template: {
    findings: [
      {
        id,
        title: '<area, symptom and condition…>',
        expected: '<in plain words…>',
        actual: '<in plain words…>',
        risk: '<to users…>',
      },
    ],
  },
});

/** Findings: the agent's words for those that the tool drafted, new ones from exploring, and changes of status. */
export const findingsPart: Part = {
  submit: { findings },
  gaps: ({ session }) => session.state.findings.filter((one) => isOpen(one) && one.wordedBy === 'tool').map(wordingGap),
  brief(role, { session }) {
    const open = session.state.findings.filter(isOpen);
    if (open.length === 0 || role === 'qa-analyst') return undefined;
    const lines = open.map(({ id, requirement, title, scenarios }) => {
      const retest =
        scenarios.length > 0
          ? `replayed by ${scenarios.join(', ')}`
          : 'no scenario repeats it: write one, and if it passes submit `{ id, status: fixed, scenario }`';
      return `- ${id}${requirement ? ` (${requirement})` : ''}: ${title} · ${retest}`;
    });
    return `## Open findings\n${lines.join('\n')}`;
  },
};
