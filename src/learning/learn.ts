import { join } from 'node:path';
import * as z from 'zod';
import type { Project } from '../profile/project.ts';
import { MASK, type Masker } from '../secrets/masker.ts';
import { ADDRESSES, type LearnedLesson } from '../session/learning.ts';
import { clip, oneLine } from '../support/text.ts';
import { overBudget } from './engine/budgets.ts';
import { catalogEntry, catalogFile, catalogsIn, engineClone } from './engine/catalogs.ts';
import { addFeedback, openFeedback } from './engine/feedback.ts';
import { describeIdentifier, findIdentifiers, projectNames } from './engine/identifiers.ts';
import { CATALOGS, type Lesson, sameWords, twinOf } from './lesson.ts';
import { readLines, writeLines } from './lines-file.ts';
import { addKnowledge, addProjectLesson, knowledgeOf, type Note, projectLessonsOf, removeNote } from './notes.ts';
import { stemsOf } from './words.ts';

export const RULE_LIMIT = 400;

/** Text that will be read by later rounds: one line, and short enough for a brief. */
export const shortText = z.string().transform(oneLine).pipe(z.string().min(1).max(RULE_LIMIT));

export const lessonSchema = z.strictObject({
  observation: shortText,
  rule: shortText,
  address: z.enum(ADDRESSES),
  topic: shortText.optional(),
  catalog: z.enum(CATALOGS).default('executing'),
  twin: z.enum(['keep', 'replace']).optional(),
  /** The id of the flag that it answers. */
  answers: z.string().optional(),
});

export type Proposal = z.infer<typeof lessonSchema>;

/** Where a lesson comes from. */
export interface Origin {
  project: Project;
  masker: Masker;
  /** Such as `2026-12-25, shop-7`. */
  round: string;
  /** The task's key and the environment's address, which engine text must not hold. */
  names: (string | undefined)[];
}

export type Refusal = { refused: string };

/** Puts a lesson into the one place where it belongs, or says why not. */
export async function learn(proposal: Proposal, origin: Origin): Promise<LearnedLesson | Refusal> {
  const { observation, rule, address, topic = '' } = proposal;
  const { project, masker } = origin;
  const refusal = (why: string): Refusal => ({ refused: `"${clip(masker.text(rule), 50)}" ${why}` });
  const found = await findIdentifiers(
    [topic, observation, rule].join('\n'),
    projectNames(project, origin.names),
    masker,
  );
  // What was submitted is masked already, so a mask shows where a secret stood.
  if (
    found.some(({ kind }) => kind === 'secret') ||
    (address === 'engine' && `${topic} ${observation} ${rule}`.includes(MASK))
  )
    return { refused: 'a lesson holds a secret. Name its variable instead.' };
  if (address === 'engine' && found.length) {
    const held = found.map(describeIdentifier).join(', ');
    return refusal(`holds ${held}, and engine text is for any project. Reword it, or use address: project.`);
  }
  const notes = [...projectLessonsOf(project), ...knowledgeOf(project)];
  const twin = twinOf<Lesson>(rule, [...notes, ...engineLessonsOf(project)]);
  if (twin && sameWords(twin.rule, rule)) return { observation, rule, address, file: twin.file, covered: true };
  const replaced = proposal.twin === 'replace' ? notes.find((note: Note) => note === twin) : undefined;
  if (twin && !replaced && proposal.twin !== 'keep') {
    const choices = notes.some((note) => note === twin) ? 'twin: replace, or twin: keep for both' : 'twin: keep';
    return refusal(`is near a lesson in ${twin.file}: "${clip(twin.rule, RULE_LIMIT)}" Drop yours, or add ${choices}.`);
  }
  if (replaced) removeNote(project, replaced);
  return { observation, rule, address, file: store(proposal, origin) };
}

/** The engine's lessons as this project has them: the catalogs, and the feedback that is still open. */
export const engineLessonsOf = (project: Project): Lesson[] => [
  ...catalogsIn(engineClone(project).path),
  ...openFeedback(project.root),
];

function store({ observation, rule, address, topic, catalog }: Proposal, { project, round }: Origin): string {
  const precedent = `${observation} (${round})`;
  if (address === 'product') return addKnowledge(project, topic ?? 'General', rule, precedent);
  if (address === 'project') return addProjectLesson(project, rule, precedent);
  const clone = engineClone(project).path;
  if (clone) {
    const path = join(clone, catalogFile(catalog));
    const cues = [...stemsOf(topic ?? rule)].slice(0, 8);
    const entry = catalogEntry({ topic: topic ?? clip(rule, 60), rule, cues, precedent: observation });
    const lines = [...readLines(path), ...entry];
    if (cues.length && !overBudget(catalogFile(catalog), `${lines.join('\n')}\n`)) {
      writeLines(path, lines);
      return join(project.profile['engine-clone'], catalogFile(catalog));
    }
  }
  return addFeedback(project.root, { precedent: observation, rule, catalog });
}
