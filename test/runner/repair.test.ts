import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, exec, workspace } from '../support/cli.ts';
import { startApp } from './app.ts';

const FILE = `# Notes, as recorded in spring
scenarios:
  - id: adds
    timeout: 60s
    steps:
      - open: /notes
      - { fill: title, with: "n-{{uid}}" }
      - click: button "Add notes"   # the main button
        sends: POST /notes 303
        within: 3s
      - see: heading "n-{{uid}}"
`;
const PROFILE = 'targets:\n  title: textbox "Title" # on /notes\n';

let app, project;
beforeAll(async () => ([app, project] = [await startApp(), workspace({ '.qa/profile.yaml': PROFILE })]));
afterAll(() => Promise.all([app.close(), project.close()]));

const bytes = (path) => readFileSync(join(project.dir, path));

test('a target that is gone blocks and heals nothing; the printed command accepts the candidate', async () => {
  project.write('my notes.qa.yaml', FILE);
  const replay = () => project.qa(['replay', 'my notes.qa.yaml', '--base-url', app.url]);
  const before = await replay();
  expect([before.exit, app.notes.size, bytes('my notes.qa.yaml').toString()]).toEqual([3, 0, FILE]);

  const [, words] = /^ {2}qa (repair .*)$/m.exec(before.stdout);
  await exec('sh', ['-c', `"$0" "$1" ${words}`, process.execPath, CLI], { cwd: project.dir, env: project.env });
  const repaired = FILE.replace('Add notes', 'Add note');
  expect(bytes('my notes.qa.yaml').toString()).toBe(repaired);
  project.write('my notes.qa.yaml', repaired.replace('3s', '60s'));
  expect((await replay()).exit).toBe(0);
});

test.each([
  ['a BOM and CRLF', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
])('a file with %s keeps them, and a target that needs quotes gets them', async (_, encode) => {
  project.write('s.qa.yaml', encode(FILE));
  await project.qa(['repair', 's.qa.yaml:8', 'button "Add: #1"']);
  expect(bytes('s.qa.yaml')).toEqual(encode(FILE.replace('button "Add notes"', `'button "Add: #1"'`)));
});

test('a named target is repaired where it is defined', async () => {
  project.write('s.qa.yaml', FILE);
  await project.qa(['repair', 's.qa.yaml:7', 'label "Title"']);
  expect(bytes('.qa/profile.yaml').toString()).toBe(PROFILE.replace('textbox', 'label'));
  expect(bytes('s.qa.yaml').toString()).toBe(FILE);
});

test('a check, a line with no step, a ref and a malformed target are refused', async () => {
  project.write('s.qa.yaml', FILE);
  for (const [line, target] of [
    [11, 'heading'],
    [3, 'button'],
    [8, 'e12'],
    [8, 'button "open'],
  ]) {
    expect((await project.qa(['repair', `s.qa.yaml:${line}`, target])).exit).toBe(2);
  }
  expect(bytes('s.qa.yaml').toString()).toBe(FILE);
});
