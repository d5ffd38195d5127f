import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { startExportApp } from '../support/export-app.ts';
import { failures, playwrightProject, verdicts } from '../support/exported.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';

const importsOf = (text) => [...new Set([...text.matchAll(/ from '([^']+)';$/gm)].map(([, from]) => from))];

test("the shop's specs fail where a replay does, and hold neither its address nor its password", async () => {
  const shop = await startShop('buggy');
  onTestFinished(shop.close);
  const { qa, read, runSpecs, replay } = playwrightProject(SHOP_FILES, SHOP_ENV);
  const exported = await qa(['export', 'playwright', 'scenarios/coupons.qa.yaml', '--out', 'e2e']);
  expect(exported).toMatchObject({ exit: 0, stdout: 'wrote  e2e/coupons.spec.ts\nExported 5 of 5 scenarios.\n' });
  const spec = read('e2e/coupons.spec.ts');
  expect(importsOf(spec).filter((from) => !from.startsWith('node:'))).toEqual(['@playwright/test']);
  expect(spec).toContain("{ tag: '@FR-2' }");
  expect(spec).toContain("buyer.page.getByRole('button', { name: 'Apply', exact: true })");
  expect(spec).toContain("secret('SHOP_PASSWORD')");
  expect(spec).not.toMatch(new RegExp(`${SHOP_ENV.SHOP_PASSWORD}|127\\.0\\.0\\.1|buyer2|setUpCart2`));

  const results = await runSpecs(shop.url);
  expect(failures(results)).toEqual({ 'coupon-once': expect.stringMatching(/Total: €110.*Total: €100/) });
  expect(results.flatMap(({ notes }) => notes)).toEqual([]);
  expect(verdicts(results)).toEqual(verdicts(await replay(shop.url, 'scenarios/coupons.qa.yaml')));
});

test('values, logins, files and cleanup work as in a replay, under a base URL that has a path', async () => {
  const app = await startExportApp();
  onTestFinished(app.close);
  const fixture = (name) => [`qa/${name}.qa.yaml`, readFileSync(join(ROOT, `test/fixtures/export-${name}.qa.yaml`))];
  const files = { ...Object.fromEntries(['api', 'pages'].map(fixture)), 'qa/tea.txt': 'green' };
  const project = playwrightProject(
    { ...files, '.qa/profile.yaml': 'commands: allow\n' },
    { SECOND_USER: 'bartholomew' },
  );
  const replayed = await project.replay(app.url, 'qa');
  expect(Object.keys(failures(replayed))).toEqual(replayed.map(({ id }) => id).filter((id) => id.startsWith('wrong')));

  expect(await project.qa(['export', 'playwright', 'qa', '--out', 'e2e'])).toMatchObject({ exit: 0 });
  rmSync(join(project.dir, 'qa'), { recursive: true });
  const results = await project.runSpecs(app.url);
  expect(failures(results)).toEqual({
    'wrong-status-still-cleans-up': expect.stringContaining('Expected status 403, got 201'),
    'wrong-second-of-two': expect.stringContaining('got 409'),
    'wrong-absent-in-html': expect.stringContaining('JSON'),
    'wrong-not-of-nothing': expect.stringContaining('Expected not 1'),
    'wrong-not-null-in-a-list': expect.stringContaining('Expected not null'),
    'wrong-member-of-neither': expect.stringContaining('no such member'),
    'wrong-identity': expect.stringContaining('Bearer of-ann'),
    'wrong-changed': expect.stringContaining('toEqual'),
  });
  expect(verdicts(results)).toEqual(verdicts(replayed));
  expect([...app.notes.keys()]).toEqual([]);
  expect(project.read('e2e/api.spec.ts')).not.toMatch(/bartholomew|class User/);
});

const REFUSED = `actors: { person: { handover: /login } }
scenarios:
  - { id: kept, steps: [{ api: GET /a }] }
  - id: needs-the-tool
    steps:
      - open: /
      - judge: It looks right
      - { missing: A search, anchor: main }
      - logs: error
      - a11y: AA
      - looks: main
  - { id: pays, steps: [{ api: POST /pay, irreversible: true }] }
  - { id: by-hand, as: person, steps: [{ api: GET /a }] }
  - { id: union, steps: [{ api: GET /a, json: { "$[0,1]": [1, 2] } }] }
  - { id: no-file, steps: [{ api: POST /a, multipart: { f: { file: gone.txt } } }] }
  - { id: program, steps: [{ run: [node, -v] }] }
`;

test('a step with no faithful export is refused by name and line, and its scenario is left out whole', async () => {
  const { qa, read } = playwrightProject({ 'a.qa.yaml': REFUSED });
  const { exit, json } = await qa(['export', 'playwright', 'a.qa.yaml', '--out', 'e2e', '--json']);
  expect(exit).toBe(2);
  expect(json.refused.map(({ id, line, reason }) => `${id}:${line} ${reason.split(':')[0]}`)).toEqual([
    ...['7 judge', '8 missing', '9 logs', '10 a11y', '11 looks'].map((step) => `needs-the-tool:${step}`),
    ...['pays:12 api', 'by-hand:13 handover', 'union:14 api', 'no-file:15 api', 'program:16 run'],
  ]);
  expect(read('e2e/a.spec.ts').match(/^test\('.*?'/gm)).toEqual(["test('kept'"]);
  expect(read('e2e/a.spec.ts')).toContain('// Not exported: needs-the-tool, pays, by-hand, union, no-file, program.');
});

test('a second export replaces the first, but keeps a spec that was edited', async () => {
  const scenario = (path) => `scenarios: [{ id: a, steps: [{ api: GET ${path} }] }]`;
  const { qa, read, write, dir } = playwrightProject({});
  const exported = async (path) => {
    write('a.qa.yaml', scenario(path));
    return (await qa(['export', 'playwright', 'a.qa.yaml', '--out', 'e2e', '--json'])).json.keptAside;
  };
  expect([await exported('/one'), await exported('/two')]).toEqual([[], []]);
  const edited = read('e2e/a.spec.ts').replace('/two', '/mine');
  write('e2e/a.spec.ts', edited);
  expect(await exported('/three')).toEqual(['e2e/a.spec.ts.edited']);
  expect(read('e2e/a.spec.ts.edited')).toBe(edited);
  expect(read('e2e/a.spec.ts')).toContain('GET /three');

  for (const call of [
    'cypress a.qa.yaml --out new',
    'playwright b.qa.yaml --out new',
    'playwright a.qa.yaml --out a.qa.yaml',
  ]) {
    expect((await qa(['export', ...call.split(' ')])).exit, call).toBe(2);
  }
  expect(existsSync(join(dir, 'new'))).toBe(false);
});
