import { execFileSync } from 'node:child_process';
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { startTrap } from '../support/trap.ts';

const PATIENT = { timeout: 120_000, interval: 100 };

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
  const lines = execFileSync('ps', ['-Aww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8', maxBuffer: 1e8 }).trim().split('\n');
  const all = lines.map((line) => /(\d+) +(\d+) +(\S+) +(.*)/.exec(line));
  return all.filter(([, , , state]) => !state.startsWith('Z')).map(([, pid, parent, , args]) => ({ pid: Number(pid), parent: Number(parent), args }));
}

/** A process and all that it started, the oldest generation first. */
function family(pid, all = processes()) {
  return [pid, ...all.filter(({ parent }) => parent === pid).flatMap((child) => family(child.pid, all))];
}

/** This project's own daemon, which has the project's temporary folder on its command line, and its browser. */
const hosted = () => family(processes().find(({ args }) => args.includes('qa.cjs') && args.endsWith(project.dir)).pid);
const ended = (pids) => expect.poll(() => processes().filter(({ pid }) => pids.includes(pid)), PATIENT).toEqual([]);
const open = () => project.qa(['open', '/waits', '--within', '60s']);
const see = () => project.qa(['see', 'heading "Wait"', '--within', '60s']);
const LOST = { exit: 3, text: expect.stringMatching(/the browser was lost/i) };

test.each([
  ['browser', 1],
  ['daemon', 0],
])('a %s that is killed between commands blocks the next, leaves no orphan, and starts again', async (_, place) => {
  expect((await open()).exit).toBe(0);
  const pids = hosted();
  process.kill(pids[place], 'SIGKILL');
  await ended(pids.slice(place));
  expect(await see()).toMatchObject(LOST);
  expect([(await open()).exit, (await see()).exit]).toEqual([0, 0]);

  const second = hosted();
  await project.qa(['stop']);
  await ended(second);
});

test('a browser that is killed in a replay blocks that scenario, and the next gets a new one', async () => {
  project.write(
    's.qa.yaml',
    `defaults: { timeout: 120s }
scenarios:
  - { id: cut, steps: [open: /waits, { click: button "Save", sends: POST /api/never 200 }] }
  - { id: next, steps: [open: /waits, see: heading "Wait"] }`,
  );
  const run = project.qa(['replay', 's.qa.yaml', '--workers', '1', '--json']);
  await expect.poll(() => app.seen, PATIENT).toContain('POST /api/never');
  process.kill(family(run.child.pid)[1], 'SIGKILL');
  expect((await run).json.results).toMatchObject([{ outcome: 'blocked', blockedBy: 'browser-lost' }, { outcome: 'pass' }]);
});
