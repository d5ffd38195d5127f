import { parse } from 'yaml';
import type { StepResult } from '../../model/results.ts';
import { stringifyJson } from '../../support/json.ts';
import { clip } from '../../support/text.ts';
import type { CaptionKey, Captions } from '../captions.ts';
import type { Evidence } from './findings.ts';
import { rowValues } from './step.ts';
import { capitalised } from './wording.ts';

/** Prose and literal values by turns: the parts at odd positions are literal. */
export type Phrase = string[];

const WORDED =
  'open click dblclick hover check uncheck fill select upload press drag reload back see absent missing api';
const LONGEST_VALUE = 300;

/** A caption whose values are literal. */
function phrase(c: Captions, key: CaptionKey, values: Record<string, string>): Phrase {
  const slots = Object.fromEntries(Object.keys(values).map((name) => [name, `\0${name}\0`]));
  return c(key, slots)
    .split('\0')
    .map((part, at) => (at % 2 ? clip(values[part] ?? '', LONGEST_VALUE) : part));
}

const joinedPhrases = (phrases: Phrase[]): Phrase =>
  phrases.reduce((all, [first = '', ...rest]) => [...all.slice(0, -1), `${all.at(-1)}${first}`, ...rest], ['']);

function writtenForm({ source }: StepResult): Record<string, unknown> {
  try {
    return Object(parse(source.text, { logLevel: 'error' }));
  } catch {
    return {};
  }
}

const asText = (value: unknown): string => (typeof value === 'string' ? value : stringifyJson(value));

/** An empty value, and spaces at its ends, show only in quotes. */
const visible = (value: string): string => (value && value === value.trim() ? value : stringifyJson(value));

/** What a person would do. Where a request shows what a variable held, its real path and body are given. */
function action(step: StepResult, c: Captions): Phrase {
  const [first] = step.requests;
  if (step.kind === 'unchanged' && first) {
    return phrase(c, step.phase === 'given' ? 'step.note' : 'step.compare', {
      subject: `${first.method} ${first.path}`,
    });
  }
  const written = writtenForm(step);
  const kind = step.kind === 'type' ? 'fill' : step.kind;
  if (!WORDED.split(' ').includes(kind) || !(step.kind in written)) return ['', step.source.text, ''];
  const subject = asText(written[step.kind]);
  if (kind === 'open') return phrase(c, 'step.open', { subject: (subject.includes('{{') && first?.path) || subject });
  if (kind !== 'api') {
    const told = phrase(c, `step.${kind}` as CaptionKey, {
      subject,
      value: visible(asText(written.with ?? written.to ?? '')),
    });
    return written.in ? joinedPhrases([told, [' (', asText(written.in), ')']]) : told;
  }
  const body = first?.requestBody ?? written.body ?? written.form ?? written.multipart ?? written.raw;
  const values = { subject: first ? `${first.method} ${first.path}` : subject, value: asText(body ?? '') };
  const status = step.requests.map((request) => request.status ?? request.error).join(', ');
  return joinedPhrases([
    phrase(c, body === undefined ? 'step.api' : 'step.api-body', values),
    [written.times ? `, ${c('step.times', { count: asText(written.times) })}` : ''],
    [status && ` (${c('step.reply', { status: clip(status, 60) })})`],
  ]);
}

function outcome(step: StepResult, c: Captions): Phrase {
  if (step.outcome === 'pass') return ['.'];
  const check = step.checks.find(({ held }) => !held);
  if (!check) return [`. ${c('step.fails')}: `, clip(step.reason, LONGEST_VALUE), '.'];
  const { what, expected, actual } = check;
  return joinedPhrases([[`. ${c('step.fails')}: `], phrase(c, 'step.failed', { what, expected, actual }), ['.']]);
}

/** What a reader needs to know where a step still names a variable. */
export const legendOf = (steps: Phrase[], c: Captions): string | undefined =>
  steps.flat().some((part) => part.includes('{{')) ? c('step.legend') : undefined;

/** The steps that lead to a finding, for someone who has neither the tool nor the scenario. */
export function reproduction({ steps: all, row }: Evidence, c: Captions): Phrase[] {
  // The reads of `unchanged` matter only where they showed the defect.
  const steps = all.filter(({ kind }) => kind !== 'unchanged' || all.at(-1)?.kind === 'unchanged');
  const values = rowValues(row);
  const told = steps.map((step, at) => {
    // The login's own steps are left out, so an actor's first page says who is signed in.
    const opensFirst = step === steps.find(({ kind, as }) => kind === 'open' && as === step.as);
    const signsIn = opensFirst && step.as !== 'anonymous';
    const prefixes = [
      step.phase !== 'steps' && step.kind !== 'unchanged' && c(`step.${step.phase}`),
      step.as !== undefined &&
        (signsIn || step.as !== steps[at - 1]?.as) &&
        c(signsIn ? 'step.signed-in' : 'step.as', { actor: step.as }),
    ];
    const prefix = capitalised(prefixes.filter(Boolean).join(', '));
    return joinedPhrases([[prefix && `${prefix}: `], action(step, c), outcome(step, c)]);
  });
  return values ? [joinedPhrases([phrase(c, 'step.with', { values }), ['.']]), ...told] : told;
}
