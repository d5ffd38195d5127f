import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { observe } from '../../automation/prove/observe.ts';
import { prove } from '../../automation/prove/prove.ts';
import { namedSubject, scenarioSubjects, testedRequest } from '../../automation/prove/subjects.ts';
import { shapeOf } from '../../automation/prove/traffic.ts';
import { type Autotests, commandFor } from '../../automation/runners.ts';
import { runTests, type TestRun } from '../../automation/test-command.ts';
import { parseRequest } from '../../scenario/request.ts';
import { secretsOf } from '../../scenario/variables.ts';
import { type Autotest, autotestsOf, type Break } from '../../session/automation.ts';
import { type RequirementVerdict, verdictsOf } from '../../session/verdicts.ts';
import { QaError } from '../../support/errors.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { attemptsAt } from './pending.ts';

/** A test to run. `file` may end in a selector of its runner, such as `::test_coupon`. */
export type Candidate = Pick<Autotest, 'file' | 'covers' | 'how' | 'on'>;
type Judged = Pick<Autotest, 'status' | 'reason' | 'breaks'>;

const FAILS_EARLY =
  'It fails before it makes the request that shows the defect. Mend that, or name its own request with --on.';

export const pathOfTest = (file: string): string => file.replace(/::.*/s, '');

export const hashOfTest = (root: string, file: string): string =>
  createHash('sha256')
    .update(readFileSync(join(root, pathOfTest(file))))
    .digest('hex');

function runnerOf(
  { project, session, caller }: Turn,
  autotests: Autotests,
  file: string,
): (url: string) => Promise<TestRun> {
  const names = [...(project.secrets.names ?? []), ...secretsOf([project.definitions, session.state.scenarios])];
  const env = { ...caller.env, ...Object.fromEntries(names.map((name) => [name, project.secrets.get(name)])) };
  const command = { ...caller, env, cwd: project.root, command: commandFor(autotests, file), junit: autotests.junit };
  return async (url) => {
    const run = await runTests(command, url);
    const unreported =
      'The command wrote no JUnit XML, so no test is known to have run. See autotests.command in the profile.';
    return run.cases ? run : { ...run, failure: `${unreported}\n${run.failure ?? ''}`.trim() };
  };
}

/** Whether a caught break is of a request that one of this requirement's scenarios tested. */
function isBroken({ runs }: RequirementVerdict, breaks: Break[]): boolean {
  const named = (method: string, url: string, status?: number): string => `${shapeOf({ method, url })} ${status}`;
  const tested = runs.flatMap(({ results }) => results.flatMap((result) => testedRequest(result) ?? []));
  return breaks.some(({ request, result }) => {
    const { method, path, status } = parseRequest(request);
    return (
      result === 'caught' &&
      tested.some((one) => named(one.method, one.path, one.status) === named(method, path, status))
    );
  });
}

async function proof(
  turn: Turn,
  { on }: Candidate,
  covered: RequirementVerdict[],
  run: (url: string) => Promise<TestRun>,
): Promise<Judged> {
  const results = [...new Set(covered.flatMap(({ runs }) => runs))].flatMap((one) => one.results);
  const subjects =
    on?.map(namedSubject) ?? scenarioSubjects(results).map((subject) => ({ ...subject, optional: true }));
  const test = async (url: string): Promise<string | undefined> => (await run(url)).failure;
  const proven = await prove({ ...turn.caller, baseUrl: turn.session.state.round.environment.url, subjects, test });
  const untouched = covered.filter((requirement) => !isBroken(requirement, proven.breaks)).map(({ id }) => id);
  if (on || proven.status !== 'proven' || untouched.length === 0) return proven;
  const reason = `The test makes none of the requests that tested ${untouched.join(', ')}. Add that, or name its own request with --on.`;
  return { ...proven, status: 'weak', reason };
}

/** Runs a test, proves it where its requirements hold, and records the result. */
export async function attempt(turn: Turn, autotests: Autotests, candidate: Candidate): Promise<Autotest> {
  const { root, state } = turn.session;
  const { url, writes } = state.round.environment;
  if (writes === 'deny')
    throw new QaError(
      'denied',
      `The profile denies writes to ${url}, and a test could write.`,
      'Automate in another environment.',
    );
  const covered = verdictsOf(state).requirements.filter(({ id }) => candidate.covers.includes(id));
  const failing = covered.filter(({ verdict }) => verdict === 'fail').map(({ id }) => id);
  const sha256 = hashOfTest(root, candidate.file);
  const wasRed = autotestsOf(state).some(
    (old) =>
      old.status === 'red' &&
      old.file === candidate.file &&
      old.sha256 === sha256 &&
      candidate.covers.every((id) => old.covers.includes(id)),
  );
  const run = runnerOf(turn, autotests, candidate.file);
  turn.caller.progress(`Running ${candidate.file}`);
  const redRuns = covered.flatMap(({ runs }) => runs).filter(({ outcome }) => outcome === 'fail');
  const subjects = candidate.on?.map(namedSubject) ?? scenarioSubjects(redRuns.flatMap(({ results }) => results));
  const ran = failing.length > 0 ? await observe(url, subjects, run) : { ...(await run(url)), reached: false };
  const { failure, cases = [], ms, reached } = ran;
  const count = (outcome: string): number => cases.filter((one) => one.outcome === outcome).length;
  const plainly = (status: Judged['status'], reason: string): Judged => ({ status, reason, breaks: [] });

  async function judge(): Promise<Judged> {
    if (failure !== undefined) {
      if (failing.length === 0 || count('fail') === 0) return plainly('broken', failure);
      return reached ? plainly('red', failure) : plainly('broken', `${FAILS_EARLY}\n${failure}`);
    }
    if (failing.length > 0)
      return plainly('blind', `It passes, although ${failing.join(', ')} fails. Check what the finding describes.`);
    if (wasRed && covered.every(({ verdict }) => verdict === 'pass'))
      return plainly('proven', 'It was red on the buggy build, and is green on the fixed one.');
    return proof(turn, candidate, covered, run);
  }

  const judged = await judge();
  const data: Autotest = {
    ...candidate,
    ...judged,
    // A red run says nothing of the requirements that hold.
    covers: judged.status === 'red' ? failing : candidate.covers,
    sha256,
    attempt: Math.max(...candidate.covers.map((id) => attemptsAt(state, id))) + 1,
    tests: { total: cases.length, failed: count('fail'), skipped: count('skipped') },
    ms,
  };
  record(turn, 'automate', { type: 'automated', data });
  return data;
}
