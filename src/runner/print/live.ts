import type { Effect, RequestRecord, StepResult } from '../../model/results.ts';
import { isAction } from '../../scenario/kinds.ts';
import { stringifyJson } from '../../support/json.ts';
import { clip, oneLine, plural } from '../../support/text.ts';
import type { LiveEntry } from '../live/live-run.ts';
import { explanation, indented } from './explain.ts';
import { OUTCOME_WORDS } from './results.ts';

const MOST_READS = 2;
const MOST_PARTS = 14;

const SIGNS: Record<Effect['kind'], string> = {
  navigation: '→',
  appeared: '+',
  gone: '-',
  changed: '~',
  dialog: 'dialog',
  popup: 'popup',
  download: 'download',
};

const requestText = ({ method, path, status, error, stubbed }: RequestRecord): string =>
  [method, clip(path, 100), status ?? error ?? 'pending', stubbed && '(stub)'].filter(Boolean).join(' ');

const isNotable = ({ write, status, error }: RequestRecord): boolean => write || Boolean(error) || (status ?? 0) >= 400;

/** Equal parts once, with their count. */
function counted(parts: string[]): string[] {
  const counts = new Map<string, number>();
  for (const part of parts) counts.set(part, (counts.get(part) ?? 0) + 1);
  return [...counts].map(([part, count]) => (count > 1 ? `${part} ×${count}` : part));
}

/** Writes and failures always; reads only where nothing else tells what the action asked for. */
function pageRequests({ requests, effects }: StepResult): string[] {
  const notable = requests.filter(isNotable);
  const moved = effects.some((effect) => effect.kind === 'navigation');
  return counted((notable.length > 0 || moved ? notable : requests.slice(0, MOST_READS)).map(requestText));
}

/** The step names its request already: `201`, or `303 → /list 200`. */
function apiRequests({ requests }: StepResult, times: boolean): string[] {
  const statuses = requests.map(({ status, error }) => String(status ?? error));
  if (times) return counted(statuses);
  return [statuses.map((status, index) => (index ? `→ ${requests[index]?.path} ${status}` : status)).join(' ')];
}

function causedBy({ step, result }: LiveEntry, told: Set<string>): string[] {
  const requests = step.kind === 'api' ? apiRequests(result, step.times !== undefined) : pageRequests(result);
  const effects = result.effects
    .filter(({ kind, text }) => !(step.kind === 'open' && kind === 'navigation' && text === step.subject))
    .map(({ kind, text }) => `${SIGNS[kind]} ${text}`);
  const seen = result.observations
    .filter(({ kind }) => kind !== 'server-error' && kind !== 'request-failed')
    .filter(({ text }) => !effects.some((effect) => effect.includes(text)))
    .map(({ kind, text }) => {
      const line = `${kind} ${clip(oneLine(text), 160)}`;
      const again = told.has(line);
      told.add(line);
      return again ? `${kind} as before` : line;
    });
  const busy = result.requests.length > 0 && isAction(step);
  const quiet = busy && !result.observations.some(({ kind }) => kind === 'console-error' || kind === 'page-exception');
  const parts = [
    ...(step.kind === 'api' && result.outcome !== 'pass' && !step.times ? [] : requests),
    ...counted(effects),
  ];
  const shown =
    parts.length > MOST_PARTS ? [...parts.slice(0, MOST_PARTS), `${parts.length - MOST_PARTS} more`] : parts;
  return [...shown, ...counted(seen), ...(quiet ? ['console 0'] : [])].filter(Boolean);
}

function printEntry(entry: LiveEntry, told: Set<string>): string {
  const { number, step, result, shown, saved = {} } = entry;
  const subject = typeof step.subject === 'string' ? step.subject : stringifyJson(step.subject);
  const word = result.outcome === 'pass' || result.outcome === 'not-reached' ? 'ok' : OUTCOME_WORDS[result.outcome];
  const head = `${number} ${word} ${step.kind}${step.subject === true ? '' : ` ${clip(oneLine(subject), 70)}`}`;
  const values = Object.entries(saved).map(
    ([name, value]) => `${name}=${clip(stringifyJson(value), step.kind === 'eval' ? 600 : 80)}`,
  );
  const parts = [result.reason, ...causedBy(entry, told), ...values].filter(Boolean);
  const line = `${head}${parts.length > 0 ? ': ' : ''}${parts.join(' · ').replaceAll(' · → ', ' → ')}`;
  return [line, ...[...(shown ? [shown] : []), ...explanation(result)].map(indented)].join('\n');
}

/** Each step on one line with its number and what it caused, and under it what it read. */
export function printLive(entries: LiveEntry[]): string {
  const told = new Set<string>();
  const ran = entries.filter((entry) => entry.result.outcome !== 'not-reached');
  const rest = entries.length - ran.length;
  const lines = ran.map((entry) => printEntry(entry, told));
  return [...lines, ...(rest > 0 ? [`Not reached: ${plural(rest, 'step')}`] : [])].join('\n');
}
