import type { Json } from '../support/json.ts';
import type { Scenario } from './scenario.ts';

export type Row = Record<string, Json>;

export const BROWSER_SETTINGS = ['viewport', 'timezone', 'locale', 'theme', 'motion'] as const;

/** Each combination of the matrix, the last key changing fastest. Without a matrix there is one run, with no row. */
export function rowsOf({ matrix }: Pick<Scenario, 'matrix'>): (Row | undefined)[] {
  if (!matrix) return [undefined];
  return Object.entries(matrix).reduce<Row[]>(
    (rows, [name, values]) => rows.flatMap((row) => values.map((value) => ({ ...row, [name]: value }))),
    [{}],
  );
}

/** The scenario of one run: the row's values are variables, and those that name a browser setting set it. */
export function inRow(scenario: Scenario, row: Row | undefined): Scenario {
  if (!row) return scenario;
  const settings = BROWSER_SETTINGS.filter((name) => name in row).map((name) => [name, String(row[name])]);
  return { ...scenario, ...Object.fromEntries(settings), vars: { ...scenario.vars, ...row } };
}
