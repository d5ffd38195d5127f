import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { NAMED, PRICED, projects } from './project.ts';
import { refusal, TOKEN } from './stand-ins/service.ts';
import { startTms } from './stand-ins/tms.ts';

const open = projects(afterEach);
const FOLDER = 'docs/test-cases';

test('inline: each scenario becomes a case with its source, its test and its results, and the rest is listed', async () => {
  const project = await open({
    total: 114,
    git: false,
    files: { 'pens.qa.yaml': JSON.stringify({ scenarios: [PRICED] }) },
  });
  await project.run();
  project.code({ total: 96 });
  const { json } = await project.run('task.md', '--json');
  expect(readdirSync(join(project.dir, FOLDER))).toEqual(['task-priced.md']);
  expect(project.read(`${FOLDER}/task-priced.md`)).toMatch(
    /^# Twelve pens have the right total\n.*Twelve pens at 8 each cost 96\..*priced-\w+\.qa\.yaml.*GET \/pens.*round 1.*: fail.*round 2.*: pass/s,
  );
  expect(project.read(json.report)).toContain('No case for AC1');
  expect((await project.qa(['cases', 'TWELVE', '--json'])).json.cases).toHaveLength(1);
});

test('an autotest that is left after the round is linked in the case of its requirement alone', async () => {
  const project = await open({
    total: 114,
    git: false,
    profile: { autotests: { command: `node -e "fetch(process.env.BASE_URL + '/pens')" && cp {file} {junit}` } },
    files: { 'tests/total.xml': '<testsuite><testcase name="total"><failure message="114"/></testcase></testsuite>' },
  });
  await project.run();
  await project.qa(['automate', '--test', 'tests/total.xml', '--covers', 'AC2']);
  expect(project.read(`${FOLDER}/task-priced.md`)).toContain('tests/total.xml');
  expect(project.read(`${FOLDER}/task-named.md`)).not.toContain('tests/total.xml');
});

test('none: no case is written', async () => {
  const project = await open({ git: false, profile: { cases: 'none' } });
  expect((await project.run()).exit).toBe(0);
  expect(existsSync(join(project.dir, FOLDER))).toBe(false);
});

test('upfront: the analyst comes first, must quote the task, and a case that nobody ran keeps its requirement from passing', async () => {
  const project = await open({ git: false, profile: { cases: 'upfront' } });
  expect((await project.qa(['start', 'task.md', '--json'])).json).toMatchObject({
    stage: 'design',
    due: { role: 'qa-analyst' },
  });
  const analyst = await project.qa(['next', '--role', 'qa-analyst']);
  expect(analyst.text).not.toContain('127.0.0.1');
  const lease = ['--lease', /--lease (\w+)/.exec(analyst.text)[1]];
  const written = (id, source) => ({
    id,
    covers: 'AC2',
    title: `Case ${id}`,
    source,
    steps: { do: 'Order 12', expect: '96' },
  });
  const first = await project.send(
    'submit',
    { cases: [written('priced', 'cost 96'), written('bulk', 'cost 90')] },
    ...lease,
  );
  expect(first.text).toContain('bulk: the task does not say "cost 90"');
  expect(first.text).toContain('AC1 has no case');
  await project.send('submit', { cases: written('bulk', undefined), 'no-case': { AC1: 'Which name?' } }, ...lease);

  const { json } = await project.run('task.md', '--json');
  expect(json.requirements.map(({ verdict }) => verdict)).toEqual(['pass', 'partial']);
  expect(project.read(`${FOLDER}/task-priced.md`)).toMatch(
    /^# Case priced\n.*\*\* cost 96\n.*1\. Order 12\n +- Expected: 96.*: pass/s,
  );
  expect(project.read(json.report)).toContain('AC1 cannot become a case: Which name?');
});

test('a system that fails changes no verdict, and the cases and results can be stored afterwards', async () => {
  const service = await startTms('testrail');
  const project = await open({ git: false, profile: { tms: service.settings }, env: { TMS_TOKEN: TOKEN } });
  service.intercept = () => refusal(409, { error: 'Daily maintenance' });
  expect(await project.run()).toMatchObject({ exit: 0, text: expect.stringContaining('Daily maintenance') });
  service.intercept = undefined;
  for (const _ of ['first', 'again']) expect((await project.qa(['cases', '--store'])).exit).toBe(0);
  await service.close();
  expect(service.store.cases.map(({ title }) => title)).toEqual([NAMED.effect, PRICED.effect]);
  expect(service.store.results.map(({ status }) => status)).toEqual([1, 1]);
});
