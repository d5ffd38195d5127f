import type { Criterion, Task } from '../model/task.ts';
import { type Candidate, candidatesIn } from './criteria/candidates.ts';
import { familyOf, idKey, leadingId } from './criteria/ids.ts';
import { CHANGE, REMARK } from './criteria/words.ts';
import { isOwnPost } from './marker.ts';

/**
 * What the task marks as criteria: by an id, a heading or Gherkin. If it marks nothing, its lists count.
 * Prose counts only under a criteria heading that has nothing else.
 */
function chosen(all: Candidate[]): Candidate[] {
  const usable = all.filter(({ section, label, form }) =>
    section === 'other' ? (label?.known && label.marked) || form === 'gherkin' : section !== 'excluded',
  );
  const hasId = ({ label }: Candidate): boolean =>
    label !== undefined &&
    (label.known ||
      usable.filter((other) => other.label && familyOf(other.label.id) === familyOf(label.id)).length > 1);
  const groups = new Set(usable.filter((one) => hasId(one) && one.form !== 'prose').map(({ group }) => group));
  const marked = usable.filter(
    (one) =>
      hasId(one) ||
      one.form === 'gherkin' ||
      (one.form === 'prose'
        ? one.label && one.section === 'criteria'
        : one.section === 'criteria' || groups.has(one.group)),
  );
  if (marked.length > 0) return marked;
  const prose = usable.filter(({ section }) => section === 'criteria');
  return prose.length > 0 ? prose : usable.filter(({ form }) => form === 'item');
}

/** The criterion that a piece of a comment states: "AC2: …", "Update to AC2: …" or "AC2 is now: …". */
function restated({ label, text }: Candidate): Criterion | undefined {
  if (label?.marked) return { id: label.id, quote: text };
  const whole = label ? `${label.id} ${text}` : text;
  for (const { index } of whole.slice(0, 160).matchAll(/(?<![\p{L}\d-])\p{L}+[- ]?\d/gu)) {
    const found = leadingId(whole.slice(index));
    if (!found) continue;
    const before = whole.slice(0, index);
    if (found.marked && (CHANGE.test(before) || /[.:!]\s*$/.test(before))) return { id: found.id, quote: found.rest };
    const [, between = '', quote = ''] = /^([^:：.]{0,40})[:：]\s*(.+)$/.exec(found.rest) ?? [];
    if (quote && CHANGE.test(before + between)) return { id: found.id, quote };
  }
  return undefined;
}

const same = (one: Criterion, other: Criterion): boolean =>
  one.id && other.id ? idKey(one.id) === idKey(other.id) : one.quote.toLowerCase() === other.quote.toLowerCase();

/**
 * The acceptance criteria of a task, in its order: from the body, the custom fields and then the comments.
 * A comment that restates an id replaces that criterion. No id is given twice.
 */
export function findCriteria(task: Task): Criterion[] {
  const criteria: Criterion[] = [];
  const fields = Object.values(task.fields).map((text) => candidatesIn(text, 'criteria'));
  const body = candidatesIn(task.body, 'unknown');
  for (const { label, text } of [body, ...fields].flatMap(chosen)) {
    const criterion = { ...(label && { id: label.id }), quote: text };
    const twin = criteria.find((known) => same(known, criterion));
    if (!twin) criteria.push(criterion);
    // One id on two texts is one requirement with two parts.
    else if (!twin.quote.includes(text)) twin.quote += `; ${text}`;
  }
  for (const comment of task.comments) {
    if (comment.internal || isOwnPost(comment.body)) continue;
    if (!/\d|\n/.test(comment.body)) continue;
    for (const candidate of candidatesIn(comment.body, 'unknown')) {
      if (candidate.section === 'excluded') continue;
      const listed = candidate.section === 'criteria' && candidate.form !== 'prose';
      const { label, text } = candidate;
      const stated = restated(candidate) ?? (listed ? { ...(label && { id: label.id }), quote: text } : undefined);
      if (!stated || REMARK.test(stated.quote)) continue;
      const twin = criteria.find((known) => same(known, stated));
      const { id } = stated;
      const isKin = id && (leadingId(id)?.known || criteria.some((one) => one.id && familyOf(one.id) === familyOf(id)));
      if (twin) twin.quote = stated.quote;
      else if (listed || isKin) criteria.push(stated);
    }
  }
  return criteria;
}
