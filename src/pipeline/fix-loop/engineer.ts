import type { Events } from '../../session/events.ts';
import { askOutsider, type Outsider } from '../outsider.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { engineerBrief, type Handover } from './brief.ts';
import { expectationsOf, restore } from './expectations.ts';

type Claim = Events['fix-claimed'];

const ANSWERS = { FIXED: 'fixed', BLOCKED: 'blocked', 'NEED-CONTEXT': 'need-context' } as const;

/** One turn of the engineer, journaled. Whatever it changed of the expectations is put back, and named in `edited`. */
export async function engineerTurn(
  turn: Turn,
  engineer: Outsider,
  handover: Handover,
): Promise<Claim & { edited?: string }> {
  const { project, caller, session } = turn;
  const brief = engineerBrief(session.state, handover);
  const read = expectationsOf(turn);
  const before = read();
  const words = Object.keys(ANSWERS) as (keyof typeof ANSWERS)[];
  const { word, text, failure } = await askOutsider(project, caller, {
    outsider: engineer,
    role: 'engineer',
    brief,
    words,
  });
  const undone = restore(project.root, before, read());

  const handed = handover.failing.map(({ finding }) => finding.id);
  const named = handed.filter((id) => text.match(/\bB-\d+\b/g)?.includes(id));
  // An engineer that ends well and says nothing has claimed a fix; the replay is the judge either way.
  const answer = failure && word !== 'BLOCKED' && word !== 'NEED-CONTEXT' ? 'blocked' : ANSWERS[word ?? 'FIXED'];
  const claim: Claim = {
    pass: handover.pass,
    findings: named.length > 0 ? named : handed,
    answer,
    text: (word && word !== 'FIXED' ? text : (failure ?? text)) || 'no details',
  };
  if (undone) {
    const edited = `The engineer changed ${undone.files.join(', ')}. That is put back; its version is in ${undone.kept}.`;
    return { ...claim, edited };
  }
  record(turn, 'submit', { type: 'fix-claimed', data: claim });
  return claim;
}
