import { loadProject } from '../../profile/load.ts';
import { renderSession } from '../../report/render.ts';
import type { Events } from '../../session/events.ts';
import { sessionFor, sessionNamed } from '../../session/lookup.ts';
import { scenarioOf } from '../../session/state.ts';
import { QaError } from '../../support/errors.ts';
import { readTask } from '../../tracker/read-task.ts';
import { storeWhereAllowed } from '../cases/store.ts';
import { whereTested } from '../gate/current-build.ts';
import type { Opening } from '../open-round.ts';
import type { Caller } from '../part.ts';
import { answerOnTask } from '../posting/comment.ts';
import { record } from '../record.ts';
import { runRound } from '../run-round.ts';
import { claimsOn, failingOf } from './failures.ts';
import { fixLoop, passesUsed } from './loop.ts';

export interface FixCall extends Pick<Opening, 'task' | 'baseUrl' | 'environment' | 'session' | 'scenarios'> {
  engineer?: string;
  context?: string;
}

export interface FixResult extends Readonly<Events['fix-ended']> {
  passes: number;
  round: number;
  report: string;
  failures: {
    id: string;
    title: string;
    status: string;
    firstRound: number;
    claims: string[];
    reRaised: number;
    /** For a fixed one, the files that would show it if it came back. */
    regressionTests: string[];
  }[];
  lines: string[];
}

/** Replays a task, and runs the fix loop on what fails. Only the last round reaches the services. */
export async function runFix(caller: Caller, call: FixCall): Promise<FixResult> {
  const project = loadProject(caller);
  const engineer = call.engineer ?? project.profile.gate.engineer;
  if (!engineer) {
    throw new QaError(
      'no-engineer',
      'No engineer is named.',
      'Give --engineer a harness or a command, or set `gate.engineer` in the profile.',
    );
  }
  const { root } = project;
  const session = call.session
    ? sessionNamed(root, call.session)
    : sessionFor(root, await readTask(call.task, project, caller));
  if (!session.exists && !call.scenarios) {
    throw new QaError(
      'never-run',
      'This task has had no round, so no failure is known.',
      'Test it first: `qa run TASK`.',
    );
  }
  const opening = { task: call.task, session: call.session, ...whereTested(project, session, call) };
  const quiet = { ...caller, env: { ...caller.env, QA_POST: 'no' } };
  await runRound(quiet, { ...opening, scenarios: call.scenarios });

  const turn = { project, session, caller };
  const handed = failingOf(session.state).map(({ finding }) => finding.key);
  const first = session.state.round.number;
  const ended = await fixLoop(turn, { engineer, context: call.context, replay: () => runRound(quiet, opening) });
  const passes = passesUsed(session.state);
  record(turn, 'submit', { type: 'fix-ended', data: ended });
  const lines = [...(await storeWhereAllowed(turn)), ...(await answerOnTask(turn))];
  const { report, notices } = await renderSession(project, session);

  const { state } = session;
  const failures = state.findings
    .filter(({ key, history }) => handed.includes(key) || history.some(({ round }) => round > first))
    .map((finding) => {
      const { id, title, status, round, scenarios } = finding;
      const regressionTests = status === 'fixed' ? scenarios.flatMap((one) => scenarioOf(state, one)?.file ?? []) : [];
      return { id, title, status, firstRound: round, ...claimsOn(state, finding), regressionTests };
    });
  return { ...ended, passes, round: state.round.number, report, failures, lines: [...lines, ...notices] };
}
