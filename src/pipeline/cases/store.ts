import { captionsOf } from '../../report/captions.ts';
import { blocks, bullets, code, field, text } from '../../report/markdown.ts';
import { autotestsOf, isSettled } from '../../session/automation.ts';
import type { Case } from '../../session/service-events.ts';
import { requirementsOf, runOf } from '../../session/state.ts';
import { digest } from '../../support/digest.ts';
import { QaError } from '../../support/errors.ts';
import { clip, oneLine, plural } from '../../support/text.ts';
import { openTms } from '../../tms/open.ts';
import { type Synced, syncCases } from '../../tms/sync.ts';
import type { CaseText } from '../../tms/tms.ts';
import type { Turn } from '../part.ts';
import { outgoing, postsAreOff } from '../posting/outgoing.ts';
import { record } from '../record.ts';
import { caseOfScenario, writtenCases } from './cases.ts';

/** `shown` gives the Markdown of a step: an analyst's words are prose, and a scenario's lines are code. */
function textOf(turn: Turn, one: Case, shown: (line: string) => string): CaseText {
  const { state } = turn.session;
  const c = captionsOf(turn.project);
  const { task } = state;
  const scenario = state.scenarios.find((recorded) => recorded.scenario.id === one.id)?.file;
  const autotests = autotestsOf(state)
    .filter((test) => isSettled(test) && test.covers.some((id) => one.covers.includes(id)))
    .map(({ file }) => file);
  const notes = blocks(
    bullets([
      field(c('task'), text(task.url ?? task.key ?? task.title)),
      field(c('requirement'), text(one.covers.join(', '))),
      field(c('cases.source'), text(one.source)),
      field(c('cases.test'), [...autotests, ...(scenario ? [scenario] : [])].map(code).join(', ')),
    ]),
    one.given.length > 0 && `**${c('cases.given')}:**`,
    bullets(one.given.map(shown)),
  );
  const cell = (line: string): string => line && outgoing(turn, shown(line));
  return {
    title: clip(oneLine(outgoing(turn, one.title)), 250),
    notes: outgoing(turn, notes),
    steps: one.steps.map(({ action, expected }) => ({ action: cell(action), expected: cell(expected) })),
  };
}

/** Whether this call may write where the project keeps its cases. */
export function mayStore({ project, caller }: Turn): boolean {
  const { tms } = project.profile;
  return tms === 'none' || tms.kind === 'markdown' || (tms.write && !postsAreOff(caller));
}

function summary(synced: Synced[], without: string[]): string[] {
  const count = (change: Synced['change']): number => synced.filter((one) => one.change === change).length;
  const kept = synced.filter(({ change }) => change === 'kept').map(({ link }) => link);
  const lines =
    count('created') + count('updated') > 0 ? [`Cases: ${count('created')} new, ${count('updated')} updated.`] : [];
  if (kept.length > 0) lines.push(`${plural(kept.length, 'case')} left as a person wrote: ${kept.join(', ')}`);
  if (lines.length > 0 && without.length > 0) lines.push(`No case for ${without.join(', ')}.`);
  return lines;
}

/** Stores the session's cases, and the results of its last round. It may be repeated. Gives the lines to print. */
export async function storeCases(turn: Turn): Promise<string[]> {
  const { state } = turn.session;
  const { round } = state;
  const written = writtenCases(state).cases;
  const derived = state.scenarios
    .filter(({ scenario }) => scenario.covers.length > 0 && !written.some(({ id }) => id === scenario.id))
    .map(({ scenario }) => caseOfScenario(state, scenario));
  const all = [...written, ...derived];
  const task = state.id.replace(/-\w+$/, '');
  const texts = all.map((one) => ({
    name: `${task} ${one.id}`,
    ...textOf(turn, one, written.includes(one) ? text : code),
  }));
  const tms = openTms(turn.project, turn.caller);
  const synced = all.length > 0 ? await syncCases(tms, state.id, texts) : [];

  const cases = all.map(({ id }, index) => ({ id, title: texts[index]?.title ?? id, link: synced[index]?.link ?? '' }));
  const without = requirementsOf(state)
    .map(({ id }) => id)
    .filter((id) => !all.some(({ covers }) => covers.includes(id)));
  record(turn, 'submit', { type: 'cases-stored', data: { cases, without } });

  const results = synced.flatMap(({ id }, index) => {
    const run = runOf(round, all[index]?.id ?? '');
    return run ? [{ id, outcome: run.outcome, comment: text(run.reason) }] : [];
  });
  // An objection may change a result after it was posted; that makes another run.
  const mark = digest(round.key + results.map(({ outcome }) => outcome), 6);
  const title = `${task}, round ${round.number}, ${round.openedAt.slice(0, 10)} (${mark})`;
  if (results.length > 0 && round.deliveredAt) await tms.post({ title, results });
  return summary(synced, without);
}

/** What the end of a round does with its cases. A system that fails is told of, and withholds no verdict. */
export async function storeWhereAllowed(turn: Turn): Promise<string[]> {
  if (turn.project.profile.cases === 'none' || !mayStore(turn)) return [];
  try {
    return await storeCases(turn);
  } catch (error) {
    if (!(error instanceof QaError)) throw error;
    const again = `\`qa cases --store --session ${turn.session.id}\` tries again.`;
    return [`The cases and results were not all stored. ${turn.caller.masker.text(error.message)} ${again}`];
  }
}
