import type { ScenarioResult } from '../../model/results.ts';
import { stringifyJson } from '../../support/json.ts';
import { clip } from '../../support/text.ts';

/** A scenario's id, with the values of its matrix row: `title [name="", timezone="UTC"]`. */
export function rowName({ id, row }: Pick<ScenarioResult, 'id' | 'row'>): string {
  const values = Object.entries(row ?? {}).map(([name, value]) => `${name}=${clip(stringifyJson(value), 40)}`);
  return values.length > 0 ? `${id} [${values.join(', ')}]` : id;
}
