import { distance } from 'fastest-levenshtein';
import type { Criterion, Task } from '../../model/task.ts';
import type { NewEvent } from '../../session/events.ts';
import type { Requirement, SessionState } from '../../session/state.ts';
import { findCriteria } from '../../tracker/criteria.ts';
import { isOwnPost } from '../../tracker/marker.ts';

const GONE = 'It is no longer in the task.';

/** Words and signs alone: Markdown, line breaks and the kind of quotation mark do not tell quotes apart. */
const plain = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/\]\([^)\s]*\)|[*_`~\\[\]"'«»“”„‘’]|^\s*>/gm, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Whether the task, its comments or its linked tasks really say this. */
export function isQuoted(task: Task, quote: string): boolean {
  const comments = task.comments.map(({ body }) => body).filter((body) => !isOwnPost(body));
  const texts = [
    task.title,
    task.body,
    ...Object.values(task.fields),
    ...comments,
    ...task.links.map(({ body }) => body ?? ''),
  ];
  const wanted = plain(quote).replace(/[.;]$/, '');
  return /[\p{L}\d].*[\p{L}\d]/u.test(wanted) && texts.some((text) => plain(text).includes(wanted));
}

/** The first `FR-<n>` above all that were ever given. */
export const freeId = (taken: string[]): string =>
  `FR-${taken.reduce((top, id) => Math.max(top, Number(/^FR[- ]?(\d+)$/i.exec(id)?.[1] ?? 0)), 0) + 1}`;

/** Pairs each criterion with the requirement that it was: by id, by the same words, then by nearly the same. */
function pair(criteria: Criterion[], known: Requirement[]): Map<Criterion, Requirement> {
  const apart = (one: Criterion, other: Requirement): number =>
    distance(plain(one.quote), plain(other.quote)) / Math.max(one.quote.length, other.quote.length);
  const pairs = new Map<Criterion, Requirement>();
  const candidates = criteria
    .flatMap((criterion) =>
      known.map((requirement) => {
        const cost = criterion.id ? (criterion.id === requirement.id ? -1 : 1) : apart(criterion, requirement);
        return { criterion, requirement, cost };
      }),
    )
    .filter(({ cost }) => cost < 0.5)
    .sort((one, other) => one.cost - other.cost);
  for (const { criterion, requirement } of candidates) {
    if (!pairs.has(criterion) && ![...pairs.values()].includes(requirement)) pairs.set(criterion, requirement);
  }
  return pairs;
}

type Change = NewEvent<'requirement' | 'requirement-dismissed'>;

/** What brings a session's requirements in line with the task as it now reads. An id is assigned once. */
export function requirementEvents(task: Task, earlier: SessionState | undefined): Change[] {
  const known = earlier?.requirements ?? [];
  const criteria = findCriteria(task);
  const pairs = pair(criteria, known);
  const taken = [...known, ...criteria].flatMap(({ id }) => id ?? []);
  const events: Change[] = [];
  for (const criterion of criteria) {
    const was = pairs.get(criterion);
    const id = was?.id ?? criterion.id ?? freeId(taken);
    taken.push(id);
    if (was?.quote !== criterion.quote)
      events.push({ type: 'requirement', data: { id, quote: criterion.quote, by: 'code' } });
    if (was?.dismissed === GONE) events.push({ type: 'requirement-dismissed', data: { id } });
  }
  for (const requirement of known) {
    const stands = [...pairs.values()].includes(requirement) || isQuoted(task, requirement.quote);
    if (!stands && !requirement.dismissed)
      events.push({ type: 'requirement-dismissed', data: { id: requirement.id, reason: GONE } });
  }
  return events;
}
