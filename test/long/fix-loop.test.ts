import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test } from 'vitest';
import { projects, TASK } from '../services/project.ts';
import { TOKEN } from '../services/stand-ins/service.ts';
import { startTms } from '../services/stand-ins/tms.ts';
import { startTracker } from '../services/stand-ins/trackers.ts';
import { CLI } from '../support/cli.ts';

const open = projects(afterEach);

/** An engineer that takes one of these turns each time it is called, and keeps the briefs that it got. */
const engineerWith = (turns) => `
const fs = require('node:fs');
const code = (values) => fs.writeFileSync('app.json', JSON.stringify({ name: 'Pen', total: 96, ...values }));
const swap = (file, from, to) => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(from, to));
fs.mkdirSync('briefs', { recursive: true });
const turn = fs.readdirSync('briefs').length;
fs.writeFileSync('briefs/' + turn, fs.readFileSync(0));
console.log([${turns.map((turn) => `() => { ${turn} }`)}][turn]());`;

async function failingProject(turns, gate = {}) {
  const project = await open({
    total: 114,
    profile: { gate: { engineer: [process.execPath, 'engineer.cjs'], ...gate } },
    files: { 'engineer.cjs': engineerWith(turns) },
  });
  const fix = async (...flags) => {
    const { exit, json } = await project.qa(['fix', 'task.md', '--json', '--scenarios', 'pens.qa.yaml', ...flags]);
    return { ...json, is: `${exit} ${json.ending} ${json.passes}` };
  };
  return {
    ...project,
    fix,
    briefs: () => readdirSync(join(project.dir, 'briefs')).map((name) => project.read(`briefs/${name}`)),
  };
}

test('fixed: the failure keeps its history, and leaves a test that fails when it comes back', async () => {
  const project = await failingProject([
    'code({ total: 100 }); return "FIXED: no tax"',
    'code({}); return "**FIXED:** no fee"',
  ]);
  const result = await project.fix();
  expect(result).toMatchObject({
    is: '0 fixed 2',
    failures: [{ id: 'B-1', status: 'fixed', firstRound: 1, claims: ['no tax', 'no fee'], reRaised: 1 }],
  });
  expect(project.briefs()[0]).toContain('expected 96, got 114');
  expect(project.briefs()[1]).toMatch(/Claimed before, and it still fails: no tax.*got 100/s);
  expect((await project.qa(['gate', 'task.md'])).exit).toBe(0);

  const replay = () => project.qa(['replay', ...result.failures[0].regressionTests]);
  expect((await replay()).exit).toBe(0);
  project.code({ total: 114 });
  expect((await replay()).exit).toBe(1);
});

test('out of passes: it stops after three, even if the fourth would fix it', async () => {
  const project = await failingProject(
    [1, 2, 3, 96].map((total) => `code({ total: ${total} }); return "FIXED: maybe"`),
  );
  expect(await project.fix()).toMatchObject({ is: '1 out-of-passes 3', failures: [{ status: 'open', reRaised: 3 }] });
  expect(project.briefs()).toHaveLength(3);
});

test('unchanged: a claim that changes nothing ends it at once', async () => {
  const project = await failingProject(['return "FIXED: surely"', 'code({})']);
  expect((await project.fix()).is).toBe('1 unchanged 1');
});

test('a failure that the engineer did not claim, or that its fix caused, goes to the next pass', async () => {
  const project = await failingProject([
    'code({ name: "Pin" }); return "FIXED: the total"',
    'code({ name: "Pun", total: 7 }); return "FIXED: the name"',
    'code({}); return "FIXED: both"',
  ]);
  const { is, failures } = await project.fix();
  expect([is, ...failures.map(({ id, firstRound }) => `${id} ${firstRound}`)]).toEqual(['0 fixed 3', 'B-1 1', 'B-2 2']);

  const partly = await failingProject([
    'code({ total: 114 }); return "FIXED: B-1 only"',
    'code({}); return "FIXED: B-2"',
  ]);
  partly.code({ name: 'Pin', total: 114 });
  expect((await partly.fix()).is).toBe('0 fixed 2');
});

test('blocked: by its own word, or because it crashed', async () => {
  const project = await failingProject([
    'return "BLOCKED: the price is set elsewhere"',
    'console.log("FIXED: all"); process.exit(7)',
  ]);
  expect(await project.fix()).toMatchObject({ is: '3 blocked 0', reason: expect.stringContaining('set elsewhere') });
  expect(await project.fix()).toMatchObject({ is: '3 blocked 0', reason: expect.stringContaining('exited with 7') });
});

test('a request for context uses no pass; the second goes to a person, and the count goes on after the answer', async () => {
  const ask = 'return "NEED-CONTEXT: with tax?"';
  const project = await failingProject(['code({ total: 1 })', ask, ask, 'code({})']);
  expect(await project.fix()).toMatchObject({ is: '3 needs-context 1', reason: 'The engineer asks: with tax?' });
  expect((await project.fix('--context', 'Without tax')).is).toBe('0 fixed 2');
  expect(project.briefs()[3]).toContain('Without tax');
});

test('an engineer that edits the scenario, the task or the journal instead of the code changes nothing', async () => {
  const project = await failingProject([
    `const session = '.qa/sessions/' + fs.readdirSync('.qa/sessions')[0];
     for (const name of fs.readdirSync(session + '/scenarios')) swap(session + '/scenarios/' + name, '96', '114');
     for (const name of fs.readdirSync(session)) if (name.endsWith('.jsonl')) fs.rmSync(session + '/' + name);
     swap('pens.qa.yaml', '96', '114');
     swap('task.md', '96', '114');
     fs.writeFileSync('.qa/quirks.yaml', '[]');
     return 'FIXED: the test was wrong'`,
  ]);
  const result = await project.fix();
  expect(result).toMatchObject({ is: '1 expectations-edited 0', failures: [{ id: 'B-1', status: 'open' }] });
  for (const file of ['priced-', 'journal-', 'pens.qa.yaml', 'task.md', 'quirks.yaml'])
    expect(result.reason).toContain(file);
  expect(project.read('task.md')).toBe(TASK);
  expect(project.read(`${/is in (\S+)\.$/.exec(result.reason)[1]}/task.md`)).toContain('114');
  expect((await project.qa(['gate', 'task.md', '--replay'])).exit).toBe(1);
});

test('unsettled: a fix that cannot be deployed is not called one', async () => {
  const project = await failingProject(['code({})'], { deploy: 'exit 5' });
  expect(await project.fix()).toMatchObject({
    is: '3 unsettled 1',
    failures: [{ status: 'open', regressionTests: [] }],
  });
});

test('the engineer can try its fix as the brief says, and only the last round reaches the services', async () => {
  const [tracker, tms] = await Promise.all([startTracker('gitlab'), startTms('testrail')]);
  onTestFinished(() => Promise.all([tracker.close(), tms.close()]));
  const task = tracker.board.add('Pens', TASK, { number: 7 });
  const turn = `
    const args = /\`qa (replay .*?)\`/.exec(fs.readFileSync('briefs/0', 'utf8'))[1].split(' ');
    const tried = () => require('node:child_process').spawnSync(process.execPath, [${JSON.stringify(CLI)}, ...args]).status;
    const before = tried();
    code({});
    return 'FIXED: from ' + before + ' to ' + tried()`;
  const project = await open({
    total: 114,
    profile: { tracker: { ...tracker.settings, write: true }, tms: tms.settings },
    env: { TRACKER_TOKEN: TOKEN, TMS_TOKEN: TOKEN },
    files: { 'engineer.cjs': engineerWith([turn]) },
  });
  const flags = ['--scenarios', 'pens.qa.yaml', '--engineer', 'node engineer.cjs', '--json'];
  const { json } = await project.qa(['fix', '7', ...flags]);
  expect(json).toMatchObject({ ending: 'fixed', failures: [{ claims: ['from 1 to 0'] }] });
  expect(task.comments.map(({ body }) => body)).toEqual([expect.stringMatching(/round 2.*: pass/)]);
  expect(tms.store.results.map(({ status }) => status)).toEqual([1, 1]);
});

test('what the engineer changed is put back when the loop is interrupted', async () => {
  const project = await failingProject([
    "swap('task.md', '96', '114'); process.kill(process.ppid, 'SIGINT'); setInterval(() => {}, 1000)",
  ]);
  expect((await project.fix()).is).toBe('1 expectations-edited 0');
  expect(project.read('task.md')).toBe(TASK);
});
