import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

let app, project;
let colour = 'green';
beforeAll(async () => {
  app = await serve((_, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<!doctype html><h1>Tea</h1><p>${Math.random()}</p>
      <style>@keyframes in { from { opacity: 0 } } aside { animation: in 300ms; width: 200px; padding: 20px; background: ${colour} }</style>
      <aside><input aria-label="Name" autofocus></aside>`),
  );
  project = workspace();
});
afterAll(() => Promise.all([app.close(), project.close()]));

async function replay(step) {
  project.write('s.qa.yaml', `scenarios: [{ id: card, timeout: 60s, steps: [open: /, { ${step} }] }]`);
  const run = await project.qa(['replay', 's.qa.yaml', '--base-url', app.url, '--out', 'out', '--json']);
  const [result] = run.json.results;
  return { ...result, last: result.steps.at(-1) };
}

test('looks passes only on an approved picture, whatever else changes, and fails once that part does', async () => {
  const first = await replay('looks: complementary');
  expect(first).toMatchObject({ outcome: 'inconclusive', reason: expect.stringContaining('no approved baseline') });
  const [, proposal] = /qa approve "(.*)"/.exec(first.last.detail);
  expect((await project.qa(['approve', proposal, 's.qa.yaml'])).exit).toBe(2);
  expect((await project.qa(['approve', proposal])).exit).toBe(0);
  expect((await replay('looks: complementary')).outcome).toBe('pass');
  const names = readdirSync(join(project.dir, 'baselines'));
  expect(names).toEqual([expect.stringMatching(/^card.*complementary\.png$/)]);

  const baseline = () => readFileSync(join(project.dir, 'baselines', names[0]));
  const approved = baseline();
  colour = 'red';
  const changed = await replay('looks: complementary, within: 1ms');
  expect(changed).toMatchObject({ outcome: 'fail', reason: expect.stringContaining('different pixels') });
  expect(changed.last.pictures.map(({ kind }) => kind)).toEqual(['close-up', 'difference']);
  expect(baseline().equals(approved)).toBe(true);
});

test('a claim that nobody has judged is no pass, and has its picture', async () => {
  const result = await replay('judge: The card is green');
  expect(result).toMatchObject({ outcome: 'inconclusive', labels: ['model-judged'] });
  expect(existsSync(join(project.dir, 'out', result.last.pictures[0].file))).toBe(true);
});

test('a missing feature fails as model-judged, with what the page does have', async () => {
  const result = await replay('missing: A way to export, anchor: heading "Tea"');
  expect(result).toMatchObject({ outcome: 'fail', labels: ['model-judged'] });
  expect(result.last.detail).toContain('textbox "Name"');
});

test('the close-up of a failure leaves out the empty part of a wide element', async () => {
  const { pictures } = await replay('see: heading, text: Coffee, within: 1ms');
  const width = (kind) =>
    PNG.sync.read(readFileSync(join(project.dir, 'out', pictures.find((one) => one.kind === kind).file))).width;
  expect([width('page'), width('close-up')]).toEqual([1280, 560]);
});
