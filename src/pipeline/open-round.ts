import { join } from 'node:path';
import { passedOrFailed } from '../model/results.ts';
import type { Task } from '../model/task.ts';
import { chooseEnvironment } from '../profile/environment.ts';
import { loadProject } from '../profile/load.ts';
import type { Project } from '../profile/project.ts';
import { renderSession } from '../report/render.ts';
import { loadScenarios } from '../scenario/load.ts';
import { secretsOf } from '../scenario/variables.ts';
import type { Build, Events, Mode } from '../session/events.ts';
import { renumberFindings } from '../session/finding-ids.ts';
import { adopt, nearMatches, sessionFor, sessionNamed } from '../session/lookup.ts';
import type { Session } from '../session/session.ts';
import { localDay } from '../support/day.ts';
import { QaError } from '../support/errors.ts';
import { localFolder } from '../support/local.ts';
import { withLock } from '../support/lock.ts';
import { packageVersion } from '../support/package.ts';
import { isOwnPost } from '../tracker/marker.ts';
import { maskedTask } from '../tracker/masked-task.ts';
import { modeOf } from '../tracker/mode.ts';
import { readTask } from '../tracker/read-task.ts';
import { runHooks } from './advance.ts';
import { checkCovers } from './execute/covers.ts';
import { definitionsOf } from './execute/definitions.ts';
import { offer, replayRecorded } from './execute/offer.ts';
import { editedCopies } from './execute/scenario-files.ts';
import { withoutTypedPasswords } from './execute/typed-passwords.ts';
import { endLease, issueLease, markLast, newLeaseId } from './leases.ts';
import { ensureApplication } from './open/application.ts';
import { fingerprint } from './open/build.ts';
import { degradationsOf } from './open/degradations.ts';
import { preflight } from './open/preflight.ts';
import { requirementEvents } from './open/requirements.ts';
import { retestLines } from './open/retest.ts';
import type { Caller, Turn } from './part.ts';
import { record } from './record.ts';

export interface Opening {
  task: string;
  /** `none`, `chat`, or the harness that runs the round unattended. */
  agent: string;
  baseUrl?: string;
  environment?: string;
  build?: string;
  session?: string;
  mode?: Mode;
  /** Files whose scenarios are offered beside the recorded ones. */
  scenarios?: string[];
  /** Stops before anything is executed. */
  preflight?: boolean;
}

type Opened = Events['round-opened'];

const wordsOf = ({ body, fields, comments }: Task): string =>
  JSON.stringify([body, fields, comments.map((comment) => comment.body).filter((text) => !isOwnPost(text))]);

/** An unfinished round goes on, unless it would now test something else. */
function continues(session: Session, { task, agent, environment, build }: Opened): boolean {
  if (!session.exists) return false;
  const { round } = session.state;
  // An application that is down may name no build. What was tested before it went down belongs to its own.
  const hasEvidence = round.runs.some(passedOrFailed) || round.sourceChecks.length > 0;
  const neverReached = round.preflight?.reachable === false && !round.deliveredAt && !hasEvidence;
  return (
    !round.wrappedUpAt &&
    (round.agent === 'none') === (agent === 'none') &&
    round.environment.url === environment.url &&
    (round.build.id === build.id || neverReached) &&
    wordsOf(round.task) === wordsOf(task)
  );
}

/** Opens the next round unless the last one goes on, and gives the manager's turn in it. */
async function enter(turn: Turn, opened: Opened): Promise<{ turn: Turn; resumed: boolean }> {
  const { session } = turn;
  const resumed = continues(session, opened);
  if (!resumed) {
    const earlier = session.exists ? session.state : undefined;
    for (const { id, ended } of earlier?.round.leases ?? []) if (!ended) await endLease(turn, id);
    record(turn, 'start', { type: 'round-opened', data: opened }, ...requirementEvents(opened.task, earlier));
  }
  markLast(session);
  if (opened.agent === 'none') return { turn, resumed };
  const held = session.state.round.leases.find(({ role }) => role === 'manager');
  const lease = issueLease(turn, { lease: held?.id ?? newLeaseId(), holder: 'manager', brief: held?.brief });
  return { turn: { ...turn, lease }, resumed };
}

function needsSetUp(project: Project, { baseUrl }: Opening): void {
  if (project.hasProfile || baseUrl) return;
  throw new QaError('no-profile', 'This project has no .qa/profile.yaml.', 'Run `qa init`, or give `--base-url URL`.');
}

/** Opens or continues a round, and replays what is recorded. Bad input is refused before anything is written. */
export async function openRound(caller: Caller, opening: Opening): Promise<{ turn: Turn; lines: string[] }> {
  const project = loadProject(caller);
  const { root, profile } = project;
  needsSetUp(project, opening);
  const chosen = chooseEnvironment(project, opening);
  const read = await readTask(opening.task, project, caller);
  const session = opening.session ? sessionNamed(root, opening.session) : sessionFor(root, read);
  const earlier = session.exists ? session.state : undefined;
  const definitions = definitionsOf(project, earlier);
  const given = opening.scenarios ? loadScenarios(opening.scenarios, { cwd: caller.cwd, root, definitions }) : [];
  const proposed = [
    ...editedCopies(project, earlier).filter(({ id }) => !given.some((one) => one.id === id)),
    ...given,
  ];
  const offered = proposed.map((one) => withoutTypedPasswords(one, Object.entries(one.actors), one.vars, project));
  for (const name of secretsOf([definitions, offered, earlier?.scenarios])) project.secrets.get(name);
  const task = maskedTask(read, caller.masker);
  const ids = [...(earlier?.requirements ?? []), ...requirementEvents(task, earlier).map(({ data }) => data)].map(
    ({ id }) => id,
  );
  if (ids.length > 0) checkCovers(proposed, [...new Set(ids)]);

  const lines = [...project.notices];
  for (const id of earlier ? [] : nearMatches(root, task)) {
    lines.push(`The session ${id} looks like this task. If it is the same, repeat this with \`--session ${id}\`.`);
  }
  const application = await ensureApplication(project, chosen, caller);
  const build: Build = await fingerprint(project, chosen, caller, opening.build);
  const opened: Opened = {
    task,
    date: localDay(),
    mode: opening.mode ?? modeOf(task, project) ?? 'full',
    agent: opening.agent,
    review: profile.review,
    environment: { name: chosen.name, url: chosen.url, origins: chosen.origins, writes: chosen.writes },
    build,
    degradations: degradationsOf(profile),
    engine: packageVersion(),
  };
  for (const changed of await renumberFindings(root)) await renderSession(project, changed);
  const lock = join(localFolder(root), 'open.lock');
  const { turn, resumed } = await withLock(lock, () => enter({ project, session, caller }, opened));
  if (opening.session) adopt(session, task);
  lines.push(...(resumed ? [`Round ${session.state.round.number} goes on.`] : retestLines(session.state)));
  if (session.state.round.deliveredAt) return { turn, lines };
  lines.push(
    ...(await runHooks(turn, 'start')),
    ...(await preflight(turn, { application, build, logins: opening.preflight })),
  );
  if (!opening.preflight && application.reachable) {
    lines.push(...(await replayRecorded(turn)), ...(await offer(turn, offered, 'replay')).lines);
  }
  return { turn, lines };
}
