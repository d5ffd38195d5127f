import type { ScenarioResult } from '../model/results.ts';
import { type Json, parseJson, stringifyJson } from '../support/json.ts';

export interface Difference {
  /** Such as `step 2 $.total`. */
  what: string;
  before: string;
  after: string;
}

function leaves(value: Json, path: string): [string, string][] {
  if (Array.isArray(value)) {
    return [[`${path} length`, String(value.length)], ...value.flatMap((item, at) => leaves(item, `${path}[${at}]`))];
  }
  if (value === null || typeof value !== 'object' || Object.keys(value).length === 0)
    return [[path, stringifyJson(value)]];
  return Object.entries(value).flatMap(([key, member]) => leaves(member, `${path}.${key}`));
}

function bodyValues(body: string): [string, string][] {
  try {
    return leaves(parseJson(body), '$');
  } catch {
    return body.split('\n').map((line, at) => [`line ${at + 1}`, line]);
  }
}

/** The outcome of each step, and all that each `api` step was answered. */
const valuesOf = ({ steps }: ScenarioResult): Map<string, string> =>
  new Map(
    steps
      .filter(({ phase }) => phase === 'steps')
      .flatMap(({ number, kind, outcome, requests }) => {
        const reply = kind === 'api' ? requests.at(-1) : undefined;
        const answered = reply ? [['status', String(reply.status)], ...bodyValues(reply.replyBody ?? '')] : [];
        return [['outcome', outcome], ...answered].map(
          ([what, value = '']) => [`step ${number} ${what}`, value] as const,
        );
      }),
  );

const ABSENT = '(absent)';

/**
 * What a new build answers differently. The old one ran twice: a value that differs between those runs, such as an id
 * or a time, is `unstable`, and counts only if it is gone.
 */
export function differencesOf(
  first: ScenarioResult,
  second: ScenarioResult,
  changed: ScenarioResult,
): { differences: Difference[]; unstable: number } {
  const [one, two, now] = [valuesOf(first), valuesOf(second), valuesOf(changed)];
  const unstable = [...new Set([...one.keys(), ...two.keys()])].filter((what) => one.get(what) !== two.get(what));
  // A list that grows with each run has other items each time.
  const growing = unstable.filter((what) => what.endsWith(' length')).map((what) => what.replace(/ length$/, '['));
  const varies = new Set(unstable);
  const differences = [...new Set([...one.keys(), ...now.keys()])]
    .filter((what) => !growing.some((list) => what.startsWith(list)))
    .filter((what) =>
      varies.has(what) ? one.has(what) && two.has(what) && !now.has(what) : one.get(what) !== now.get(what),
    )
    .map((what) => ({ what, before: one.get(what) ?? ABSENT, after: now.get(what) ?? ABSENT }));
  return { differences, unstable: unstable.length };
}
