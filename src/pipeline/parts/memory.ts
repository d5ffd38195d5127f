import * as z from 'zod';
import { knownFor, lessonsFor, reviewLessons } from '../../learning/briefing.ts';
import { engineClone } from '../../learning/engine/catalogs.ts';
import { closeReleased, FEEDBACK } from '../../learning/engine/feedback.ts';
import { learn, lessonSchema, type Proposal, shortText } from '../../learning/learn.ts';
import type { Catalog } from '../../learning/lesson.ts';
import { quirkRefusal } from '../../learning/quirk-rules.ts';
import { addQuirk } from '../../learning/quirks.ts';
import { noteEnvironment, noteSideFinding } from '../../learning/shared-tables.ts';
import { quirkSchema } from '../../profile/quirks.ts';
import { dateOf } from '../../report/facts/round.ts';
import { withViews } from '../../report/lock.ts';
import { blocks } from '../../report/markdown.ts';
import { scanText } from '../../secrets/scan.ts';
import type { NewEvent, Role } from '../../session/events.ts';
import { retroOf } from '../../session/learning.ts';
import { requirementsOf, type SessionState } from '../../session/state.ts';
import { readText } from '../../support/files.ts';
import { packagePath } from '../../support/package.ts';
import { oneLine, plural } from '../../support/text.ts';
import { type Part, submitKey, type Turn } from '../part.ts';
import { record } from '../record.ts';
import { listOf, priority } from './fields.ts';

const roles: Role[] = ['manager', 'qa-manual', 'qa-automator'];

const CATALOGS_OF: Record<Role, Catalog[]> = {
  manager: ['planning', 'executing'],
  'qa-analyst': ['planning'],
  'qa-manual': ['planning', 'executing'],
  'qa-automator': ['automating'],
  reviewer: ['planning', 'briefing', 'executing', 'reporting'],
  engineer: [],
};

function wordsOf(state: SessionState): string {
  const { title, body, comments } = state.task;
  const remarks = comments.map((comment) => `Comment: ${comment.body}`);
  const quotes = requirementsOf(state).map(({ quote }) => quote);
  return [title, body, ...remarks, ...quotes, state.round.number > 1 ? 'retest' : ''].join('\n');
}

function brief(role: Role, { project, session }: Turn): string | undefined {
  const [text, catalogs] = [wordsOf(session.state), CATALOGS_OF[role]];
  if (role === 'engineer') return undefined;
  if (role === 'reviewer') return reviewLessons(project, text, catalogs);
  // The analyst works from the requirements alone, and sees nothing of the environment.
  if (role === 'qa-analyst') return lessonsFor(project, text, catalogs);
  const remember = readText(packagePath('engine/steps/remember.md')).trim();
  return blocks(knownFor(project, text), lessonsFor(project, text, catalogs), remember);
}

const authorOf = ({ session }: Turn) => ({ session: session.id, date: dateOf(session.state.round) });
const taskName = ({ task }: SessionState): string => task.key ?? task.title;

const quirks = submitKey({
  schema: listOf(quirkSchema),
  roles,
  async take(given, turn, refuse) {
    const { project, session, caller } = turn;
    for (const proposed of given) {
      const quirk = { ...proposed, date: dateOf(session.state.round) };
      const refusal = await quirkRefusal(quirk, session.state, project.profile, caller.masker);
      if (refusal) {
        refuse(refusal);
        continue;
      }
      await withViews(project.root, () => addQuirk(project.root, quirk));
      // At once, since the next one is counted against the round's three.
      record(turn, 'submit', { type: 'quirk-learned', data: quirk });
    }
    return [];
  },
});

async function learnIn(
  { project, session: { state }, caller: { masker } }: Turn,
  proposal: Proposal,
): ReturnType<typeof learn> {
  // A task file's name, such as `login`, is a word that any lesson may use.
  const key = /\d/.test(state.task.key ?? '') ? state.task.key : undefined;
  const names = [key, state.task.url, state.round.environment.url];
  const round = `${dateOf(state.round)}, ${taskName(state)}`;
  return await withViews(project.root, () => learn(proposal, { project, masker, names, round }));
}

const lessons = submitKey({
  schema: listOf(lessonSchema),
  roles,
  async take(given, turn, refuse) {
    const { flags } = retroOf(turn.session.state, turn.session.state.round);
    const events: NewEvent[] = [];
    for (const proposal of given) {
      const { answers: id, rule: answer } = proposal;
      const known = id === undefined || flags.some((flag) => flag.id === id);
      const learned = known
        ? await learnIn(turn, proposal)
        : { refused: `this round has no flag ${id}. Correct \`answers\`.` };
      if ('refused' in learned) {
        refuse(learned.refused);
        continue;
      }
      events.push({ type: 'lesson-learned', data: learned });
      if (id) events.push({ type: 'flag-answered', data: { id, answer } });
    }
    return events;
  },
});

/** An objection that was settled as a lesson gets an address: the project's notes, unless it was given another. */
async function deliver(turn: Turn): Promise<string[]> {
  const { state } = turn.session;
  const lines: string[] = [];
  for (const { text, lesson } of state.round.objections) {
    if (!lesson || retroOf(state, state.round).lessons.some(({ rule }) => rule === oneLine(lesson))) continue;
    const proposal = {
      observation: oneLine(text),
      rule: oneLine(lesson),
      address: 'project',
      catalog: 'executing',
      twin: 'keep',
    } as const;
    const learned = await learnIn(turn, proposal);
    if ('refused' in learned) lines.push(`Not kept: ${learned.refused}`);
    else record(turn, 'deliver', { type: 'lesson-learned', data: learned });
  }
  return lines;
}

const holdsSecret = async (text: string, { caller }: Turn): Promise<boolean> =>
  (await scanText(text, 'note.md', caller.masker)).length > 0;
const HOLDS_SECRET = 'an entry holds a secret, and this file is committed. Name its variable instead.';

const environment = submitKey({
  schema: z.record(shortText, z.union([z.string(), z.number().transform(String)]).pipe(shortText)),
  roles,
  async take(given, turn, refuse) {
    const events: NewEvent[] = [];
    for (const [subject, fact] of Object.entries(given)) {
      if (await holdsSecret(`${subject}: ${fact}`, turn)) {
        refuse(HOLDS_SECRET);
        continue;
      }
      await withViews(turn.project.root, () => noteEnvironment(turn.project, subject, fact, authorOf(turn)));
      events.push({ type: 'environment-noted', data: { subject, fact } });
    }
    return events;
  },
});

const sideFinding = z.strictObject({ text: shortText, priority: priority.default('Minor') });

const sideFindings = submitKey({
  schema: listOf(z.preprocess((given) => (typeof given === 'string' ? { text: given } : given), sideFinding)),
  roles,
  async take(given, turn, refuse) {
    const { project, session } = turn;
    const events: NewEvent[] = [];
    for (const { text, priority } of given) {
      if (await holdsSecret(text, turn)) {
        refuse(HOLDS_SECRET);
        continue;
      }
      await withViews(project.root, () =>
        noteSideFinding(project, text, priority, taskName(session.state), authorOf(turn)),
      );
      events.push({ type: 'side-finding-noted', data: { text } });
    }
    return events;
  },
});

async function start({ project }: Turn): Promise<string[]> {
  const closed = await withViews(project.root, () => closeReleased(project.root));
  const { unfit } = engineClone(project);
  return [
    ...(closed.length
      ? [`This release has ${plural(closed.length, 'lesson')} from ${FEEDBACK}; they are now closed there.`]
      : []),
    ...(unfit ? [`${unfit}, so engine lessons go to ${FEEDBACK}.`] : []),
  ];
}

/** What a round is told of earlier ones, and what it leaves for later ones. */
export const memoryPart: Part = {
  submit: { quirks, lessons, environment, 'side-findings': sideFindings },
  brief,
  start,
  deliver,
};
