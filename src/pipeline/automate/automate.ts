import type { Autotests } from '../../automation/runners.ts';
import { renderSession } from '../../report/render.ts';
import type { Autotest } from '../../session/automation.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { advance } from '../advance.ts';
import { storeWhereAllowed } from '../cases/store.ts';
import { dueText } from '../due-text.ts';
import { environmentOfRound } from '../execute/run-options.ts';
import { ensureApplication, stopApplication } from '../open/application.ts';
import { probeBuild } from '../open/build.ts';
import type { Turn } from '../part.ts';
import { isRequirement } from '../parts/fields.ts';
import { permit } from '../permit.ts';
import { attempt, type Candidate } from './attempt.ts';
import { automationBrief } from './brief.ts';
import { exportPending } from './exported.ts';
import { attemptsAt, MAX_ATTEMPTS, pendingRequirements } from './pending.ts';
import { autotestLines } from './print.ts';

function checkCandidate({ session: { state } }: Turn, { covers }: Candidate): void {
  for (const id of covers) {
    isRequirement(state, id, (problem) => {
      throw new QaError('bad-call', `qa automate: ${problem}.`, 'Correct --covers.');
    });
    if (attemptsAt(state, id) >= MAX_ATTEMPTS) {
      throw new QaError(
        'attempts-used',
        `${id} has had its ${MAX_ATTEMPTS} attempts; the report shows the last.`,
        '`qa next` says what is due.',
      );
    }
  }
}

/** Runs the tests on the build that the round tested, and stops the application if it had to be started for them. */
async function attemptAll(turn: Turn, autotests: Autotests, candidates: () => Candidate[]): Promise<Autotest[]> {
  const environment = environmentOfRound(turn);
  const { started, problem } = await ensureApplication(turn.project, environment, turn.caller);
  if (problem)
    throw new QaError('unreachable', problem, 'Start the application, then repeat the command.', EXIT.unsettled);
  try {
    const tested = turn.session.state.round.build.probe;
    if (tested !== undefined && tested !== (await probeBuild(environment, turn.caller))) {
      throw new QaError(
        'other-build',
        `The application is no longer the build that this round tested (${tested}).`,
        'Retest it first, with `qa start TASK`.',
      );
    }
    const tests: Autotest[] = [];
    for (const candidate of candidates()) tests.push(await attempt(turn, autotests, candidate));
    return tests;
  } finally {
    if (started) await stopApplication(turn.caller.host, environment.url);
  }
}

/** Runs and proves a test. With none given it exports the scenarios, or says what to write. */
export async function automate(
  turn: Turn,
  given: Candidate | undefined,
): Promise<{ tests: Autotest[]; lines: string[] }> {
  const { project, session, lease } = turn;
  const { autotests } = project.profile;
  if (autotests === 'none') {
    throw new QaError(
      'no-autotests',
      'The profile has no autotests.',
      'Add `autotests: { runner: playwright, dir: tests }`, or your own runner, to .qa/profile.yaml.',
    );
  }
  permit(turn, 'automate');
  if (given) checkCandidate(turn, given);
  else if (pendingRequirements(session.state).length === 0)
    return { tests: [], lines: ['No settled requirement lacks an autotest.', dueText(turn)] };
  else if (autotests.runner !== 'playwright' || session.state.scenarios.length === 0)
    return { tests: [], lines: [automationBrief(turn, autotests)] };

  const lines: string[] = [];
  const exported = (): Candidate[] => {
    const { candidates, lines: refusals } = exportPending(turn, autotests);
    lines.push(...refusals);
    return candidates;
  };
  const tests = await attemptAll(turn, autotests, given ? () => [given] : exported);
  lines.push(...tests.flatMap(autotestLines));
  if (!session.state.round.deliveredAt) {
    return {
      tests,
      lines: [...lines, ...(lease?.role === 'manager' ? (await advance(turn)).lines : []), dueText(turn)],
    };
  }
  if (session.state.round.wrappedUpAt) lines.push(...(await storeWhereAllowed(turn)));
  const left = pendingRequirements(session.state).map(({ id }) => id);
  const { report, notices } = await renderSession(project, session);
  return {
    tests,
    lines: [
      ...lines,
      ...notices,
      `Report: ${report}`,
      ...(left.length ? [`No autotest yet for ${left.join(', ')}.`] : []),
    ],
  };
}
