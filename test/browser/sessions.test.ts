import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { startTrap } from '../support/trap.ts';

const NAMES = ['ann', 'bob', 'cid', 'dee'];
const TASK = '# Greeting\n\n## Acceptance criteria\n\n- AC1: The page greets its user\n';
const PAGE = `<h1 id="head"></h1><input aria-label="Name" oninput="document.cookie = localStorage.user = this.value">
  <script>head.textContent = 'Hello, ' + document.cookie + ' and ' + localStorage.user</script>`;

let app, project;
beforeAll(async () => {
  app = await startTrap({ '/me': PAGE });
  const tasks = Object.fromEntries(NAMES.map((name) => [`${name}.md`, TASK]));
  project = workspace({ ...tasks, '.qa/profile.yaml': `environments: { local: { url: "${app.url}/me" } }` });
});
afterAll(() => Promise.all([app.close(), project.close()]));

test("four sessions at once, as four users, never see another's page", async () => {
  const leases = await Promise.all(
    NAMES.map(async (name) => (await project.qa(['start', `${name}.md`, '--json'])).json.lease),
  );
  const inEach = (args, stdin = (_) => '') =>
    Promise.all(leases.map((lease, place) => project.qa([...args, '--lease', lease], { stdin: stdin(NAMES[place]) })));
  await inEach(
    ['do', '-'],
    (name) => `[{ open: "${app.url}/me", within: 60s }, { fill: textbox, with: ${name}, within: 60s }]`,
  );
  await inEach(['reload', '--within', '60s']);
  const greetings = (await inEach(['look'])).map(({ stdout }) => /Hello.*/.exec(stdout)?.[0]);
  expect(greetings).toEqual(NAMES.map((name) => `Hello, ${name} and ${name}`));
});
