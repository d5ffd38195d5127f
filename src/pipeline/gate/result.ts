import { folderOf } from '../../report/folder.ts';
import { blocks, bullets, code, table, text } from '../../report/markdown.ts';
import { isOpen } from '../../session/state.ts';
import { verdictSoFar, verdictsOf } from '../../session/verdicts.ts';
import { EXIT, type ExitCode } from '../../support/errors.ts';
import { clip, oneLine } from '../../support/text.ts';
import { lastOf } from './decide.ts';
import type { GateResult } from './gate.ts';
import { withWaivers } from './waivers.ts';

const rulingsOf = ({ round, review }: GateResult) => (review ? [round, review] : [round]);

/** The ruling that decides: a failure before what is unsettled, and that before a pass. */
const decisive = (result: GateResult) =>
  rulingsOf(result).find(({ exit }) => exit === EXIT.failed) ??
  rulingsOf(result).find(({ exit }) => exit !== EXIT.done) ??
  result.round;

export const exitOfGate = (result: GateResult): ExitCode => decisive(result).exit;

export function gateJson(result: GateResult) {
  const { state, build, records } = result.facts;
  const { exit, code, reason } = decisive(result);
  const waived = state ? withWaivers(state).waived : [];
  return {
    passed: exit === EXIT.done,
    status: code,
    reason,
    verdict: state ? verdictSoFar(state) : null,
    session: state ? folderOf(result.project, state) : null,
    round: state?.round.number ?? null,
    build: { tested: state?.round.build.id ?? null, current: build ?? null },
    skipped: result.round.code === 'skipped' ? lastOf(records, 'skip')?.reason : null,
    qa_unverified: result.round.code === 'unverified',
    waived: waived.map(({ id, title, history }) => ({
      id,
      title,
      by: history.at(-1)?.decidedBy,
      where: history.at(-1)?.where,
    })),
    review: result.review?.code ?? null,
  };
}

function headline(result: GateResult): string {
  const { passed, qa_unverified } = gateJson(result);
  return `Gate: ${passed ? 'open' : 'closed'}${qa_unverified ? ' (qa_unverified)' : ''}`;
}

const reasons = (result: GateResult): string[] => [
  ...rulingsOf(result).map(({ reason }) => reason),
  ...gateJson(result).waived.map(({ id, title, by }) => `${id} is waived${by ? ` by ${by}` : ''}: ${oneLine(title)}`),
];

export const gateText = (result: GateResult): string =>
  [...result.lines, headline(result), ...reasons(result), ...rulingsOf(result).flatMap(({ next }) => next ?? [])].join(
    '\n',
  );

/** The result as Markdown, for the page of a CI job. */
export function jobSummary(result: GateResult): string {
  const { state } = result.facts;
  const head = [`## ${text(headline(result))}`, bullets(reasons(result).map(text))];
  if (!state) return `${blocks(...head)}\n\n`;
  const requirements = verdictsOf(state).requirements.map(({ id, verdict }) => {
    const quote = state.requirements.find((one) => one.id === id)?.quote ?? '';
    return [id, verdict, clip(quote, 200)].map(text);
  });
  const findings = state.findings
    .filter(isOpen)
    .map(({ id, priority, status, title }) => [id, priority, status, title].map(text));
  return `${blocks(
    ...head,
    table(['Requirement', `Round ${state.round.number}`, 'Text'], requirements),
    table(['Finding', 'Priority', 'Status', 'Title'], findings),
    `Report: ${code(`${folderOf(result.project, state)}/99-report.md`)}`,
  )}\n\n`;
}
