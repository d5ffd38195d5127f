import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { startTrap } from '../support/trap.ts';

const table = (count) => `<h1>People</h1><p id="out" role="status"></p><table><tr><th>Name<th>Action</tr>
  ${Array.from({ length: count }, (_, row) => `<tr><td>Person ${row + 1}.<td><button onclick="out.textContent = 'Row ${row + 1}'">Edit</button>`).join('')}
  </table><button>Add person</button>`;

const ICONS = Array.from(
  { length: 9 },
  (_, n) => `<div><button aria-label="Tool ${n}" style="padding: 9px"></button></div>`,
);
const site = (body) =>
  `<p><a href="/blank">Tea shop</a></p>${body}<ul><li>Oolong</li></ul><footer>Made in ${body.length} ms</footer>`;

const PAGES = {
  '/site/a': site('<h1>First</h1>'),
  '/again': '<p>A title is needed</p><form method="post"><input aria-label="Title"><button>Save</button></form>',
  '/site/b': site(`<h1>Second</h1>${ICONS.join('')}<input aria-label="Title">`),
  '/dimmed': `<button onclick="dimmer.hidden = false">Delete</button><p>Behind</p>
    <div id="dimmer" hidden style="position: fixed; inset: 0; background: #0008">
    <div style="margin: 30vh auto; width: 300px; height: 100px; background: white">Sure? <button>Yes</button></div></div>`,
  '/consent': `<h1>Behind</h1><dialog id="box"><button onclick="box.close()">Agree</button></dialog><script>box.showModal()</script>`,
  '/shell':
    '<p>Behind</p><div style="position: fixed; inset: 0; background: white"><p style="height: 60vh; margin: 20px">Sure?</p><p>Below</p></div>',
  '/500': table(500),
  '/5000': table(5000),
  '/tall': '<h1>Top</h1><div style="height: 12000px"></div>',
  '/links': '<h1>Links</h1><a href="/blank">On</a>',
  '/modal': `<button onclick="box.showModal()">Delete</button><p>Behind</p><dialog id="box"><p>Sure?</p><button>Yes</button></dialog>`,
  '/nameless': `<p id="out" role="status"></p><script>onclick = ({ target }) => (out.textContent += target.closest('[data-n]').dataset.n)</script>
    <button data-n="a"><svg width="9" height="9" class="icon-trash"></svg></button><button data-n="b" style="padding: 9px"></button>
    <button data-n="c" style="padding: 9px"></button><div data-n="d" style="cursor: move">Card</div><input data-n="e" type="search">
    <ul><li>Ann <a href="#" data-n="f">Edit</a><li>Bob <a href="#" data-n="g">Edit</a></ul>
    <div style="display: flex">${[...'hijklmnopqrstuvwxyz'].map((name) => `<button data-n="${name}">${name.repeat(55)}</button>`).join('')}</div>`,
};

let app, project;
beforeAll(async () => {
  app = await startTrap(PAGES);
  project = workspace({ '.qa/profile.yaml': `environments: { local: { url: "${app.url}" } }` });
});
afterAll(() => Promise.all([app.close(), project.close()]));

const steps = (...lines) =>
  project.qa(['do', '-'], {
    stdin: lines.map((line) => `- { ${line}${line.startsWith('look') ? '' : ', within: 60s'} }\n`).join(''),
  });
const look = async (...flags) => (await project.qa(['look', ...flags])).stdout;
const refOf = (view, target) => new RegExp(`\\[(e\\d+) ${target}`).exec(view)[1];

test('500 rows fit in 4,000 characters, with what follows them, and with a way to every row', async () => {
  expect((await steps('open: /500')).stdout.length).toBeLessThan(4000);
  const first = await look();
  expect(first).toContain('button "Add person"');
  const next = await look('--from', /more like it: qa look --from (\d+)/.exec(first)[1]);
  const found = await look('--find', 'Person 437.');
  for (const view of [first, next, found]) expect(view.length).toBeLessThanOrEqual(4000);
  expect(`${first}${next}`.match(/^Person \d+/gm).slice(0, 30)).toEqual(
    Array.from({ length: 30 }, (_, row) => `Person ${row + 1}`),
  );
  expect(next).toMatch(/add --from \d+/);
  expect(found).toContain('row has "Person 437." >> button "Edit"]');
  expect((await steps(`click: ${refOf(found, 'row')}`)).stdout).toContain('status: Row 437');
});

test('checks see all of 5,000 rows, while the output stays short', async () => {
  const run = await steps('open: /5000', 'see: row, count: 5001', 'see: table, text: Person 5000.');
  const failed = await project.qa(['see', 'table', '--text', 'Person 5001.', '--within', '1ms']);
  expect([run.exit, failed.exit]).toEqual([0, 1]);
  for (const { text } of [run, failed]) expect(text.length).toBeLessThan(4000);
  expect(run.stdout).toMatch(/… 499\d more/);
});

test('every control in a view has a target that reaches it, nameless ones too', async () => {
  await steps('open: /nameless');
  const targets = [...(await look()).matchAll(/\[e\d+ (.*?)( \(\w+\))?\]/g)].map(([, target]) => target);
  const run = await steps(
    ...targets.map((target) => `click: ${JSON.stringify(target)}`),
    'see: status, text: { equals: abcdefghijklmnopqrstuvwxyz }',
  );
  expect(run.exit, run.text).toBe(0);
});

test('a ref dies with its page, and a fresh one works after going back', async () => {
  await steps('open: /links');
  const old = refOf(await look(), 'link');
  expect((await steps(`click: ${old}`)).stdout).toContain('click link "On": → /blank');
  const { exit, text } = await project.qa(['click', old]);
  expect({ exit, text }).toEqual({ exit: 2, text: expect.stringContaining(`${old} is stale`) });
  await steps('back: true');
  expect((await steps(`click: ${refOf(await look(), 'link')}`, 'url: /blank')).exit).toBe(0);
});

test.each(['/modal', '/dimmed'])('only the dialog of %s is shown while it is open', async (page) => {
  await steps(`open: ${page}`);
  expect(await look()).toContain('Behind');
  expect((await steps('click: button "Delete"')).stdout).toContain('Sure?');
  const view = await look();
  expect(view).toContain('button "Yes"');
  expect(view).not.toContain('Behind');
});

test('a view gives whole targets for a frame of another site, and marks what shows on hover', async () => {
  await steps('open: /form-in-a-foreign-frame');
  expect(await look()).toContain('frame "#pay" >> textbox "Card"]');
  await steps('open: /shown-on-hover');
  expect(await look()).toContain('listitem has "Bob" >> button "Edit" (on hover)]');
});

test('a field that refuses a fill keeps its value', async () => {
  for (const page of ['/read-only-field', '/disabled-field']) {
    await steps(`open: ${page}`);
    expect((await project.qa(['fill', 'textbox "Code"', 'new', '--within', '1ms'])).exit).toBe(3);
    expect((await steps('see: textbox "Code", value: old')).exit).toBe(0);
  }
});

test('a picture of a page 12,000 pixels high is made legible, and says so', async () => {
  await steps('open: /tall');
  const [whole, window] = [await project.qa(['shot', '--full', '--json']), await project.qa(['shot', '--json'])];
  expect(PNG.sync.read(readFileSync(whole.json.file)).height).toBe(2000);
  expect(whole.json.note).toMatch(/x12\d{3} pixels, scaled to 50% and cut after 4000/);
  expect(window.json.note).toBeUndefined();
});

test('a page that only fills the window is no dialog', async () => {
  await steps('open: /shell');
  expect(await look()).toMatch(/Sure\?\s+Below/);
});

test('a batch shows each page that it leaves, with its records and without what every page has', async () => {
  const { stdout } = await steps('open: /site/a', 'open: /site/b');
  expect(stdout.replace(/^\d+ ok | \d+$/gm, '').split('\n')).toEqual([
    'open /site/a: console',
    '  [link "Tea shop"]',
    '  # First',
    '  Oolong',
    'open /site/b: console',
    '  (1 line as on earlier pages)',
    '  # Second',
    '  [button "Tool 0"] … 8 more buttons: qa look --from',
    '  [textbox "Title"]',
    '  Oolong',
    '',
  ]);
  expect(await look()).toMatch(/Tea shop.*Tool 8.*Made in/s);
});

test('look in a batch shows a part of the page, and a part that is not there stops nothing', async () => {
  const run = await steps('open: /site/a', 'look: list', 'look: table', 'see: heading "First"');
  expect(run.stdout).toMatch(
    /^\d+ ok open.*\n {2}\/site\/a "Trap"\n {2}Oolong\n {2}look: .*is not on the page\n\d+ ok see/,
  );
  expect((await steps('look: true')).exit).toBe(2);
  const short = await steps('see: heading "First", as: anonymous', 'look: true, as: anonymous');
  expect(short.stdout).toContain('# First');
  expect(short.stdout).not.toContain('Made in');
});

test('a batch shows a form that comes back, though it goes on with it', async () => {
  const run = await steps('open: /again', 'click: button "Save"', 'fill: textbox "Title", with: Tea');
  expect(run.stdout).toMatch(/ok open[^\n]*\n\d+ ok click[^\n]*\n.*A title is needed.*ok fill/s);
});

test('a field that is not there is answered with the fields that are', async () => {
  await steps('open: /site/b');
  const run = await project.qa(['fill', 'css "#deadline"', 'soon', '--within', '1ms']);
  expect(run.stdout).toMatch(/is not on the page\n {2}near: textbox "Title"\n$/);
});

test('a page that opened behind a dialog is shown once the dialog closes', async () => {
  expect((await steps('open: /consent')).stdout).not.toContain('Behind');
  expect((await steps('click: button "Agree"')).stdout).toContain('# Behind');
});
