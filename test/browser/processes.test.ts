import { readdirSync, readFileSync } from 'node:fs';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { startTrap } from '../support/trap.ts';

const onLinux = test.runIf(process.platform === 'linux');
const PATIENT = { timeout: 60_000, interval: 100 };

let app, project;
beforeAll(async () => {
  app = await startTrap({ '/waits': `<h1>Wait</h1><button onclick="send('POST', '/api/never')">Save</button>` });
});
beforeEach(() => {
  project = workspace({ '.qa/profile.yaml': `environments: { local: { url: "${app.url}" } }` });
});
afterEach(() => project.close());
afterAll(() => app.close());

function processes() {
  return readdirSync('/proc').flatMap((name) => {
    try {
      const [state, parent] = readFileSync(`/proc/${name}/stat`, 'utf8').split(') ').at(-1).split(' ');
      const args = readFileSync(`/proc/${name}/cmdline`, 'utf8');
      return state === 'Z' ? [] : [{ pid: Number(name), parent: Number(parent), args }];
    } catch {
      // It is no process, or it has just ended.
      return [];
    }
  });
}

/** A process and all that it started, each before its children. */
function family(isHead, all = processes()) {
  return all.filter(isHead).flatMap((head) => [head, ...family(({ parent }) => parent === head.pid, all)]);
}

/** This project's own daemon, which has the project's temporary folder on its command line, and its browser. */
const hosted = () => family(({ args }) => args.includes('qa.cjs') && args.includes(project.dir));
/** A script may stand between its starter and the browser, and helpers come after it. */
const browserIn = (some) =>
  some.findLast(({ args }) => args.includes('--remote-debugging-pipe') && !args.includes('--type='));
const ended = (some) =>
  expect.poll(() => processes().filter(({ pid }) => some.some((one) => one.pid === pid)), PATIENT).toEqual([]);
const open = () => project.qa(['open', '/waits', '--within', '60s']);
const see = () => project.qa(['see', 'heading "Wait"', '--within', '60s']);
const LOST = { exit: 3, text: expect.stringMatching(/the browser was lost/i) };

onLinux.each([
  ['browser', browserIn],
  ['daemon', ([daemon]) => daemon],
])('a %s that is killed between commands blocks the next, leaves no orphan, and starts again', async (_, victimIn) => {
  expect((await open()).exit).toBe(0);
  const first = hosted();
  process.kill(victimIn(first).pid, 'SIGKILL');
  await ended(first.slice(1));
  const { exit, text } = await see();
  expect({ exit, text }).toEqual(LOST);
  expect([(await open()).exit, (await see()).exit]).toEqual([0, 0]);

  const second = hosted();
  await project.qa(['stop']);
  await ended(second);
});

onLinux('a browser that is killed in a replay blocks that scenario, and the next gets a new one', async () => {
  project.write(
    's.qa.yaml',
    `defaults: { timeout: 60s }
scenarios:
  - { id: cut, steps: [open: /waits, { click: button "Save", sends: POST /api/never 200 }] }
  - { id: next, steps: [open: /waits, see: heading "Wait"] }`,
  );
  const run = project.qa(['replay', 's.qa.yaml', '--workers', '1', '--json']);
  await expect.poll(() => app.seen, PATIENT).toContain('POST /api/never');
  process.kill(browserIn(family(({ pid }) => pid === run.child.pid)).pid, 'SIGKILL');
  expect((await run).json.results).toMatchObject([
    { outcome: 'blocked', blockedBy: 'browser-lost' },
    { outcome: 'pass' },
  ]);
});

onLinux('a browser that is killed in a round drafts no finding', async () => {
  project.write('task.md', '# Save\n\n## Acceptance criteria\n\n- AC1: Save works.\n');
  project.write(
    's.qa.yaml',
    `defaults: { timeout: 60s }
scenarios:
  - { id: cut, covers: AC1, effect: It saves, steps: [open: /waits, { click: button "Save", sends: POST /api/never 200 }] }`,
  );
  app.seen.length = 0;
  const run = project.qa(['run', 'task.md', '--scenarios', 's.qa.yaml', '--json']);
  await expect.poll(() => app.seen, PATIENT).toContain('POST /api/never');
  process.kill(browserIn([...family(({ pid }) => pid === run.child.pid), ...hosted()]).pid, 'SIGKILL');
  const { exit, json } = await run;
  expect([exit, json.verdict, json.findings]).toEqual([3, 'blocked', []]);
});
