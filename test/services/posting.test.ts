import { afterEach, expect, test } from 'vitest';
import { projects, TASK } from './project.ts';
import { refusal, TOKEN } from './stand-ins/service.ts';
import { startTracker } from './stand-ins/trackers.ts';

const open = projects(afterEach);
const services = [];
afterEach(() => Promise.all(services.splice(0).map((service) => service.close())));

const isWrite = ({ method, path }) => method !== 'GET' && path !== '/api/graphql';

async function onGitLab(tracker = {}) {
  const service = await startTracker('gitlab');
  services.push(service);
  const task = service.board.add('Pens', TASK, { number: 7 });
  const profile = { tracker: { ...service.settings, write: true, ...tracker }, cases: 'none' };
  const project = await open({ total: 114, git: false, profile, env: { TRACKER_TOKEN: TOKEN } });
  const onPost = (act) => {
    service.intercept = (call, usual) => (isWrite(call) ? act(usual) : undefined);
  };
  return { project, service, task, onPost, board: service.board };
}

test('nothing is written unless the profile allows it', async () => {
  const { project, service } = await onGitLab({ write: false });
  expect((await project.run('7')).exit).toBe(1);
  expect((await project.qa(['post', 'B-1', '--json'])).json.error.code).toBe('no-write');
  expect(service.calls.filter(isWrite)).toEqual([]);
});

test('a trial run writes nothing, even when asked to post', async () => {
  const { project, service } = await onGitLab();
  project.env.QA_POST = 'no';
  expect((await project.run('7')).exit).toBe(1);
  expect(await project.qa(['post'])).toMatchObject({ exit: 2, text: expect.stringContaining('QA_POST=no') });
  expect(service.calls.filter(isWrite)).toEqual([]);
});

test('a refused comment keeps its text and the verdict; a lost answer is reconciled; only news is posted', async () => {
  const { project, service, task, onPost, board } = await onGitLab();
  board.comment(task, 'The supplier gives us a secret rebate. Tell nobody.', { internal: true });
  project.code({ total: 'Ask @admin: The supplier gives us a secret rebate' });
  onPost(() => refusal(403, { message: 'Forbidden' }));
  const refused = await project.run('7');
  expect(refused.exit).toBe(1);
  expect(project.read(/kept in (\S+)\. /.exec(refused.text)[1])).toContain('B-1');

  onPost((usual) => usual() && refusal(504, {}));
  expect((await project.qa(['post', '--json'])).json.status).toBe('confirmed');
  service.intercept = undefined;
  expect((await project.run('7')).text).toContain('already posted');
  expect(task.comments).toHaveLength(2);
  expect(task.comments[1].body).toContain('Ask @\u2060admin: (internal note)');

  project.code({ total: 96 });
  await project.run('7');
  expect(task.comments.map(({ body }) => /\b(pass|fail)/i.exec(body)?.[1].toLowerCase())).toEqual([
    undefined,
    'fail',
    'pass',
  ]);
});

test('a post that is still on its way when the command is killed is awaited, not repeated', async () => {
  const { project, service, task, onPost } = await onGitLab();
  const killed = project.run('7');
  const arrived = new Promise((resolve) => onPost((usual) => new Promise(() => resolve(usual))));
  const store = await arrived;
  killed.child.kill('SIGKILL');
  await killed;
  service.intercept = undefined;

  const again = project.run('7');
  await new Promise((resolve) => {
    again.child.stderr.on('data', (text) => text.includes('not confirmed') && resolve(undefined));
    again.then(resolve);
  });
  store();
  expect((await again).text).toContain('already posted');
  expect(task.comments).toHaveLength(1);
});

test('a bug report is filed once and only on request, and the retest reads its thread', async () => {
  const { project, onPost, board } = await onGitLab();
  const similar = board.add('Wrong total for twelve pens', '', { closed: true });
  expect((await project.run('7')).text).toContain(`issues/${similar.number} (closed)`);
  expect((await project.qa(['post', 'B-1', '--json'])).json.error.code).toBe('duplicate');
  expect(board.tasks).toHaveLength(2);

  onPost((usual) => usual() && refusal(504, {}));
  const [first, second] = await Promise.all([1, 2].map(() => project.qa(['post', 'B-1', '--anyway', '--json'])));
  expect([first.json.status, second.json.url]).toEqual(['confirmed', first.json.url]);
  expect(board.tasks).toHaveLength(3);

  board.comment(board.tasks[2], 'The 18 on top is tax');
  const retest = await project.qa(['start', '7']);
  expect(retest.text).toContain(`B-1 is filed at ${first.json.url}: opened, 1 new comment.`);
  expect(retest.text).toContain('The 18 on top is tax');
});

test('a task of the same title makes the finding a confirmation', async () => {
  const { project, board } = await onGitLab({ write: false });
  board.add('Twelve pens have the right total!', '', { closed: true });
  const { json } = await project.run('7', '--json');
  expect(project.read(json.report)).toMatch(/confirm.*issues\/8/i);
});

test("the task's label picks the mode of its round", async () => {
  const { project } = await onGitLab({ modes: { 'Ready for QA': 'smoke' } });
  const { json } = await project.qa(['start', '7', '--json']);
  expect(project.read(`${json.session}/0-session.md`)).toMatch(/smoke/i);
});
