import { folderOf } from '../report/folder.ts';
import { verdictSoFar, verdictsOf } from '../session/verdicts.ts';
import { EXIT, type ExitCode } from '../support/errors.ts';
import { dueOf } from './due.ts';
import type { Turn } from './part.ts';

export function exitOfRound(turn: Turn): ExitCode {
  const verdict = verdictSoFar(turn.session.state);
  return verdict === 'pass' ? EXIT.done : verdict === 'fail' ? EXIT.failed : EXIT.unsettled;
}

/** Where a round stands, for `--json`. */
export function roundJson(turn: Turn): Record<string, unknown> {
  const { state } = turn.session;
  const { goal, requirements } = verdictsOf(state);
  const { stage, role, gaps } = dueOf(turn);
  const folder = folderOf(turn.project, state);
  return {
    session: folder,
    id: state.id,
    round: state.round.number,
    verdict: verdictSoFar(state),
    goal,
    requirements: requirements.map(({ id, verdict }) => ({
      id,
      verdict,
      quote: state.requirements.find((one) => one.id === id)?.quote,
    })),
    findings: state.findings.map(({ id, requirement, priority, status, title }) => ({
      id,
      requirement,
      priority,
      status,
      title,
    })),
    scenarios: state.round.runs.map(({ scenario, outcome, reason }) => ({ id: scenario, outcome, reason })),
    build: state.round.build.id ?? null,
    preflight: state.round.preflight?.status,
    report: `${folder}/99-report.md`,
    lease: turn.lease?.id,
    stage,
    due: { role: role ?? null, gaps },
  };
}
