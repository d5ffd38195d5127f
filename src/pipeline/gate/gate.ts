import type { Task } from '../../model/task.ts';
import { loadProject } from '../../profile/load.ts';
import type { Project } from '../../profile/project.ts';
import { sessionFor, sessionNamed } from '../../session/lookup.ts';
import type { Session } from '../../session/session.ts';
import { QaError } from '../../support/errors.ts';
import { findCriteria } from '../../tracker/criteria.ts';
import { maskedTask } from '../../tracker/masked-task.ts';
import { readTask } from '../../tracker/read-task.ts';
import { treeHash } from '../open/tree-hash.ts';
import type { Opening } from '../open-round.ts';
import type { Caller } from '../part.ts';
import { runRound } from '../run-round.ts';
import { changeOf, namesOf } from './change.ts';
import { currentBuild, whereTested } from './current-build.ts';
import { type Facts, lastOf, type Ruling, ruleOnReview, ruleOnRound } from './decide.ts';
import { reviewDiff } from './diff-review.ts';
import { keepRecord, recordsOf } from './records.ts';
import { recordsFrom, type Statements } from './statements.ts';
import { withWaivers } from './waivers.ts';

export interface GateCall extends Statements, Pick<Opening, 'task' | 'baseUrl' | 'environment' | 'build' | 'session'> {
  replay: boolean;
  requireReview: boolean;
  base?: string;
  author: string[];
}

export interface GateResult {
  project: Project;
  session: Session;
  facts: Facts;
  round: Ruling;
  review?: Ruling;
  /** What the replay and the reviewer had to say. */
  lines: string[];
}

const criteriaOf = (task: Task): string => JSON.stringify(findCriteria(task));

function refuseAcceptance(session: Session): void {
  const verdict = session.exists ? withWaivers(session.state).verdict : undefined;
  if (verdict === 'inconclusive') return;
  const standing = verdict ? `the last round's verdict is ${verdict}` : 'this task has had none';
  throw new QaError(
    'not-inconclusive',
    `Only an inconclusive round can be accepted, and ${standing}.`,
    'Leave --accept out.',
  );
}

/** Gathers the facts and rules on them. A replay and the profile's reviewer run side by side. */
export async function runGate(caller: Caller, call: GateCall): Promise<GateResult> {
  const project = loadProject(caller);
  const { root, profile } = project;
  const task = maskedTask(await readTask(call.task, project, caller), caller.masker);
  const session = call.session ? sessionNamed(root, call.session) : sessionFor(root, task);
  const [change, tree] = await Promise.all([
    changeOf(project, caller, call.base ?? profile.gate.base),
    treeHash(project, caller.env),
  ]);
  const code = tree ?? call.build;
  const authors = [...(change?.authors ?? []), ...call.author.flatMap(namesOf)];
  const said = recordsFrom(call, change, authors, code);
  // Where nothing tells one state of the code from another, a record holds only for the call that makes it.
  const records = [...recordsOf(session).filter((record) => code && record.code === code), ...said];

  const reviewRequired = call.requireReview || profile.gate.review === 'required';
  const { reviewer } = profile.gate;
  const where = whereTested(project, session, call);
  const replayed =
    call.replay && (session.exists ? !lastOf(records, 'skip') || withWaivers(session.state).verdict === 'fail' : false);
  const present = replayed || !session.exists ? undefined : await currentBuild(project, caller, where, call.build);
  const [replay, review] = await Promise.all([
    replayed ? runRound(caller, { task: call.task, session: call.session, build: call.build, ...where }) : undefined,
    reviewRequired && reviewer && change && !lastOf(records, 'review')
      ? reviewDiff(project, caller, { reviewer, task, change, code })
      : undefined,
  ]);
  if (call.accept !== undefined) refuseAcceptance(session);
  const reviewed = typeof review === 'object' ? [review] : [];
  for (const record of [...said, ...reviewed]) keepRecord(session, record);

  const state = session.exists ? session.state : undefined;
  const facts: Facts = {
    state,
    damaged: session.damage.length > 0,
    taskChanged: state !== undefined && criteriaOf(state.task) !== criteriaOf(task),
    build: replayed ? state?.round.build.id : present,
    replayed,
    records: [...records, ...reviewed],
    reviewRequired,
    authors,
  };
  const lines = [...(replay?.lines ?? project.notices), ...(typeof review === 'string' ? [review] : [])];
  return { project, session, facts, round: ruleOnRound(facts), review: ruleOnReview(facts), lines };
}
