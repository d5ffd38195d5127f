import type { Json } from '../../support/json.ts';
import { fieldsOf, STEP_KINDS } from '../kinds.ts';
import { LIMITS } from '../limits.ts';
import { sameWord, suggestion } from '../spelling.ts';
import type { Step, StepKind } from '../step.ts';
import { namesIn } from '../template.ts';
import { stepLine } from '../write.ts';
import { knownKeys } from '../yaml/keys.ts';
import { Refusal } from '../yaml/problems.ts';
import { type Entry, isBlank, itemsOf, type Written, writtenOf } from '../yaml/written.ts';
import { READERS } from './fields.ts';
import { ADVICE, KIND_OF_WORD, optionOfWord } from './other-words.ts';
import type { Reading } from './reading.ts';
import { readChoice } from './scalars.ts';
import { checkStep, missingOption } from './step-rules.ts';

/** A list of steps, with its flows written out. A step with a problem is left out. */
export function readSteps(written: Written, reading: Reading): Step[] {
  const steps: Step[] = [];
  for (const item of itemsOf(written).filter((step) => !isBlank(step))) {
    const last = steps.at(-1);
    const look = reading.live && last ? lookOf(item, last) : undefined;
    if (last && look !== undefined) {
      steps.splice(-1, 1, { ...last, source: { ...last.source, looks: [...(last.source.looks ?? []), look] } });
      continue;
    }
    steps.push(...(reading.problems.at(item.line, () => readStep(item, reading)) ?? []));
    if (steps.length > LIMITS.steps) {
      reading.problems.add(
        written.line,
        `this list has more than ${LIMITS.steps} steps`,
        'Split it into several scenarios.',
      );
      return [];
    }
  }
  return steps;
}

/** The target of `look: TARGET`; '' for `look` and `look: true`. It may repeat the `as` of the step that it follows. */
function lookOf(written: Written, last: Step): string | undefined {
  if (written.kind === 'scalar') return written.text === 'look' ? '' : undefined;
  const actor = 'as' in last ? last.as : undefined;
  const [entry, other] = (written.kind === 'map' ? written.entries : []).filter(
    ({ key, value }) => !(key === 'as' && value.kind === 'scalar' && value.text === actor),
  );
  if (entry?.key !== 'look' || other || entry.value.kind !== 'scalar') return undefined;
  return entry.value.text === 'true' ? '' : entry.value.text;
}

export const kindOfKey = (key: string, lenient: boolean): StepKind | undefined =>
  sameWord(key, STEP_KINDS) ?? (lenient ? KIND_OF_WORD.get(key) : undefined);

function readStep(written: Written, reading: Reading): Step[] {
  const { problems, lenient } = reading;
  const before = problems.count;
  const { kind, subject, others } = partsOf(written, lenient);
  const fields = fieldsOf(kind);
  const options = [...fields.keys()].filter((key) => key !== 'subject');
  const proper = (key: string): string | undefined => options.find((option) => option === optionOfWord(kind, key));
  const hint = (key: string): string | undefined => (proper(key) ? `Did you mean ${proper(key)}?` : ADVICE.get(key));
  const renamed = lenient ? others.map((entry) => ({ ...entry, key: proper(entry.key) ?? entry.key })) : others;
  const entries = knownKeys(renamed, options, {
    problems,
    of: `${/^(?:[aeiou])/.test(kind) && kind !== 'url' ? 'an' : 'a'} ${kind} step`,
    hint,
  });
  const unknownKeys = problems.count > before;
  const values: Record<string, Json | undefined> = {};
  for (const [key, { line, value }] of [['subject', subject] as const, ...entries]) {
    const { type = 'text', choices } = fields.get(key) ?? {};
    const label = key === 'subject' ? kind : key;
    values[key] = problems.at(line, () => {
      const read = choices ? readChoice(value, label, choices) : READERS[type](value, label, reading);
      namesIn(read);
      return read;
    });
  }
  for (const key of options.filter((option) => fields.get(option)?.required && !entries.has(option))) {
    if (!unknownKeys) problems.add(written.line, `${kind} has no ${key}`, missingOption(key));
  }
  if (problems.count > before) return [];
  const step = checkStep({ kind, ...values, source: { file: problems.file, line: written.line, text: '' } } as Step);
  if (step.kind !== 'do') return [withSourceText(step)];
  const { as } = step;
  return reading.flow(step.subject).map((inner) => (as && !inner.as ? withSourceText({ ...inner, as }) : inner));
}

const withSourceText = (step: Step): Step => ({ ...step, source: { ...step.source, text: stepLine(step) } });

function partsOf(written: Written, lenient: boolean): { kind: StepKind; subject: Entry; others: Entry[] } {
  if (written.kind === 'scalar' && /^(?:reload|back)$/i.test(written.text)) {
    return partsOf(writtenOf({ [written.text]: true }, written.line), lenient);
  }
  if (written.kind !== 'map' || !written.entries.length) throw notAStep(written);
  const [subject, second] = written.entries.filter(({ key }) => kindOfKey(key, lenient));
  const kind = subject && kindOfKey(subject.key, lenient);
  if (!subject || !kind) {
    const key = written.entries[0]?.key ?? '';
    const isOption = STEP_KINDS.some((known) => fieldsOf(known).has(key));
    if (isOption)
      throw new Refusal(`${key} is an option, not a step`, 'Put it under the step that it belongs to, with no dash.');
    throw new Refusal(`unknown step "${key}"`, ADVICE.get(key) ?? suggestion(KIND_OF_WORD.get(key) ?? key, STEP_KINDS));
  }
  if (second)
    throw new Refusal(`${subject.key} and ${second.key} are two steps`, 'Start each with its own dash.', second.line);
  const bareRead = kind === 'api' && subject.value.kind === 'scalar' && subject.value.text.startsWith('/');
  const value =
    bareRead && subject.value.kind === 'scalar' ? writtenOf(`GET ${subject.value.text}`, subject.line) : subject.value;
  return { kind, subject: { ...subject, value }, others: written.entries.filter((entry) => entry !== subject) };
}

function notAStep(written: Written): Refusal {
  const [, word = '', rest] = /^(\w+):?\s*(.*)$/s.exec(written.kind === 'scalar' ? written.text : '') ?? [];
  const line = kindOfKey(word, false) && rest ? `Write: - ${word}: ${rest}` : 'Write it like: - click: button "Save"';
  return new Refusal('a step is a key, a colon, a space and a value', line);
}
