import type { Source, StepResult } from '../../model/results.ts';
import { isMap } from '../../scenario/compare.ts';
import type { Step } from '../../scenario/step.ts';
import { type Json, stringifyJson } from '../../support/json.ts';
import { amend, reportOf } from '../report.ts';
import type { Stage } from '../stage.ts';
import { type Content, checkOf } from './content.ts';

interface Difference {
  path: string;
  before: string;
  after: string;
}

function firstDifference(before: Json | undefined, after: Json | undefined, path: string): Difference | undefined {
  let parts: [Json | undefined, Json | undefined, string][] | undefined;
  if (Array.isArray(before) && Array.isArray(after)) {
    if (before.length !== after.length) return { path, before: `${before.length} items`, after: `${after.length}` };
    parts = before.map((item, index) => [item, after[index], `${path}[${index}]`]);
  } else if (isMap(before) && isMap(after)) {
    parts = Object.keys({ ...before, ...after }).map((key) => [before[key], after[key], `${path}.${key}`]);
  }
  for (const part of parts ?? []) {
    const difference = firstDifference(...part);
    if (difference) return difference;
  }
  if (parts || before === after) return undefined;
  const words = (value: Json | undefined): string => (value === undefined ? 'nothing' : stringifyJson(value));
  return { path, before: words(before), after: words(after) };
}

/** Text is compared line by line. */
const comparable = (content: Content): Json => content.json() ?? content.text.split('\n');

/** A request that is read before a scenario's steps and after them. */
export class Unchanged {
  private readonly step: Step<'api'>;
  private before: Json = null;

  constructor(
    request: string,
    source: Source,
    private readonly stage: Stage,
  ) {
    this.step = { kind: 'api', subject: request, source: { ...source, text: `unchanged: ${request}` } };
  }

  private async read(phase: StepResult['phase'], number: number): Promise<[StepResult, Json]> {
    const result = await this.stage.step(this.step, phase, number);
    const { lastRead } = this.stage;
    return [{ ...result, kind: 'unchanged', shown: undefined }, lastRead ? comparable(lastRead) : null];
  }

  async note(number: number): Promise<StepResult> {
    const [result, before] = await this.read('given', number);
    this.before = before;
    return result;
  }

  async compare(number: number): Promise<StepResult> {
    const [result, after] = await this.read('steps', number);
    if (result.outcome !== 'pass') return result;
    const { masker } = this.stage.setup.options;
    const changed = firstDifference(this.before, after, '$');
    // The words come from masked copies; the outcome does not.
    const shown = changed && firstDifference(masker.json(this.before), masker.json(after), '$');
    const found = changed
      ? { held: false, expected: shown?.before ?? 'a secret value as before', actual: shown?.after ?? 'another' }
      : { held: true, expected: 'the same reply', actual: 'the same reply' };
    const what = `${this.step.subject} ${changed ? `changed at ${(shown ?? changed).path}` : 'unchanged'}`;
    amend(result, reportOf([checkOf(what, found, masker)]));
    return result;
  }
}
