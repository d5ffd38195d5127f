import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pipelinePage } from '../../src/pipeline/diagram.ts';
import { PARTS } from '../../src/pipeline/parts.ts';
import { parseBatch, parseData } from '../../src/scenario/load.ts';
import { ROOT } from '../support/cli.ts';

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const exampleIn = (name) => /```yaml\n(.*?)```/s.exec(read(`engine/steps/${name}.md`))[1];

test("the brief's example of the step language loads", () => {
  expect(parseBatch(exampleIn('language')).scenarios.map(({ id }) => id)).toEqual(['add-item', 'blank-title-api']);
});

test("the brief's example of the submit document is valid", () => {
  const keys = Object.assign({}, ...PARTS.map(({ submit }) => submit));
  const document = Object.entries(parseData(exampleIn('submit'), 'example'));
  expect(document.map(([name, value]) => [name, keys[name].schema.safeParse(value).error])).toEqual(
    ['findings', 'doubts', 'not-covered', 'goal'].map((name) => [name, undefined]),
  );
});

test("the manual's diagram is that of the transition table", () => {
  expect(read('docs/pipeline.md')).toBe(pipelinePage());
});
