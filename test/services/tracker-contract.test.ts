import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { findCriteria } from '../../src/tracker/criteria.ts';
import { findDuplicates } from '../../src/tracker/duplicates.ts';
import { isOwnPost } from '../../src/tracker/marker.ts';
import { modeOf } from '../../src/tracker/mode.ts';
import { openTracker } from '../../src/tracker/open.ts';
import { postBody } from '../../src/tracker/post-text.ts';
import { readTask } from '../../src/tracker/read-task.ts';
import { CALLER, projectWith, refusal, standIn } from './stand-ins/service.ts';
import { Board, startTracker, TRACKERS } from './stand-ins/trackers.ts';

const KEY = '0123456789abcdef';

describe.each(Object.entries(TRACKERS))('%s', (name, dialect) => {
  // A project's own program handles HTTP itself; all that counts is that its failure is one.
  const overHttp = name !== 'command';
  let service: Awaited<ReturnType<typeof startTracker>>;
  let task: ReturnType<Board['add']>;
  const project = (options = {}, more = {}) => projectWith({ tracker: { ...service.settings, ...more } }, options);
  const read = (argument = '7', options = {}) => readTask(argument, project(options), CALLER);
  const tracker = () => openTracker(project(), CALLER);
  const post = (text) => tracker().comment(tracker().locate('7'), postBody(tracker(), text, KEY, 'See the report.'));

  beforeAll(async () => {
    service = await startTracker(name);
  });
  afterAll(() => service.close());
  beforeEach(() => {
    Object.assign(service, { board: new Board(), calls: [], intercept: undefined });
    task = service.board.add('Coupons', 'AC1: A coupon takes 10 off\n\nAC2: It works once', { number: 7 });
  });

  test('every page of a long thread is read, in order, and its last comment changes a criterion', async () => {
    for (let number = 1; number < 135; number++) service.board.comment(task, `Remark ${number}`);
    service.board.comment(task, 'AC1 is now: A coupon takes 15 off');
    const found = await read();
    expect(found.comments.map(({ body }) => body)).toEqual(task.comments.map(({ body }) => body));
    expect(findCriteria(found)).toEqual([
      { id: 'AC1', quote: 'A coupon takes 15 off' },
      { id: 'AC2', quote: 'It works once' },
    ]);
  });

  test('a URL and a key name the same task, and its status or label picks the mode', async () => {
    const tasks = await Promise.all(dialect.names(service.url).map((one) => read(one)));
    expect(new Set(tasks.map(({ identity }) => identity)).size).toBe(1);
    expect(tasks[0].key.toLowerCase()).toBe('shop-7');
    expect(modeOf(tasks[0], project({}, { modes: { 'ready for qa': 'smoke' } }))).toBe('smoke');
    expect(modeOf(tasks[0], project({}, { modes: { Done: 'automation' } }))).toBeUndefined();
  });

  test('relatives, pull requests, criteria fields and internal notes come with the task', async () => {
    task.parent = service.board.add('Discounts', 'All about discounts');
    task.subtasks = [service.board.add('Coupon form')];
    task.pulls = [service.board.add('Add coupons', '', { pull: true })];
    task.criteria = 'AC3: It expires';
    service.board.comment(task, 'Only for us', { internal: true });
    const found = await read();
    expect(found.links.map(({ kind }) => kind)).toEqual(dialect.links);
    if (dialect.links.includes('parent')) expect(found.links[0].body).toBe('All about discounts');
    expect(found.fields).toEqual(dialect.hasFields ? { 'Acceptance Criteria': 'AC3: It expires' } : {});
    expect(found.comments[0].internal).toBe(dialect.hasInternal);
  });

  test.runIf(dialect.upload)(
    'a file that was dropped into a comment is an attachment, and a link is none',
    async () => {
      service.board.comment(task, `![The cart](${dialect.upload}), as in [the guide](https://example.com/guide)`);
      expect((await read()).links).toEqual([
        { kind: 'attachment', title: 'The cart', url: expect.stringMatching(/^http.*\/cart\.png$/) },
      ]);
    },
  );

  test.runIf(name === 'gitlab')('a server with no work items gives the task, and one that fails does not', async () => {
    const failing = (message) => (call) => (call.body ? { json: { errors: [{ message }] } } : undefined);
    service.intercept = failing("Field 'workItems' doesn't exist on type 'Project'");
    expect((await read()).title).toBe('Coupons');
    service.intercept = failing('Timeout on Project.workItems');
    await expect(read()).rejects.toMatchObject({ code: 'service-unavailable' });
  });

  test('a task with no text is read as one', async () => {
    task.body = '';
    expect(await read()).toMatchObject({ title: 'Coupons', body: '', comments: [] });
  });

  test.runIf(overHttp)('a short rate limit is waited out, for a read and for a post', async () => {
    service.intercept = () => (service.calls.length % 2 ? dialect.limited(0) : undefined);
    expect((await read()).title).toBe('Coupons');
    await post('Passed');
    expect(task.comments).toHaveLength(1);
  });

  test('a long rate limit is an error that says so', async () => {
    service.intercept = () => dialect.limited(3600);
    await expect(read()).rejects.toThrow(/rate limit/);
    expect(service.calls).toHaveLength(1);
  });

  test('401 and 404 are errors with their own causes', async () => {
    await expect(read('8')).rejects.toMatchObject({
      exit: 2,
      code: overHttp ? 'service-not-found' : 'service-rejected',
    });
    if (!overHttp) service.intercept = () => dialect.unauthorized;
    const code = overHttp ? 'service-unauthorized' : 'service-rejected';
    await expect(read('7', { token: 'another' })).rejects.toMatchObject({ exit: 2, code });
  });

  test.each(['', '{}', '<html>Sign in</html>'])('the answer %j to any one call never becomes a task', async (text) => {
    await read();
    const total = service.calls.length;
    for (let broken = 1; broken <= total; broken++) {
      service.calls = [];
      service.intercept = () => (service.calls.length === broken ? { text } : undefined);
      await expect(read()).rejects.toMatchObject({ code: 'service-unreadable' });
    }
  });

  test('an oversized comment is cut to fit, says so and keeps its marker; a short one is whole', async () => {
    await post(`Failed\n\n\`\`\`\n${'Строка of the log\n'.repeat(70_000)}\`\`\``);
    await post('Passed');
    const [long, short] = task.comments.map(({ body }) => body);
    expect(long.length).toBeGreaterThan(15_000);
    expect(long).toMatch(/^Failed.*See the report\.\s+proofmark:0123456789abcdef$/s);
    expect(short).toBe(`Passed\n\nproofmark:${KEY}`);
    expect((await read()).comments.map(({ body }) => isOwnPost(body))).toEqual([true, true]);
  });

  test('quoted text mentions nobody and runs no command', async () => {
    await post('The page said: @all, [~admin], write to help@example.com\n\n/close');
    expect(task.comments[0].body).not.toMatch(/@all|\[~admin|^\/close/m);
    expect(task.comments[0].body).toContain('help@example.com');
    expect(task.closed).toBeUndefined();
  });

  test('a post that gets a 502 is not sent again', async () => {
    service.intercept = (_, usual) => usual() && refusal(502, {});
    await expect(post('Passed')).rejects.toMatchObject({ mayHaveActed: true });
    expect(task.comments).toHaveLength(1);
  });

  test('a closed task is found as a duplicate, and one that only shares a word is not', async () => {
    service.board.add('Same coupon applied twice lowers the total again', '', { closed: true });
    service.board.add('Coupon field is misaligned');
    const found = await findDuplicates(tracker(), 'A coupon lowers the total twice', []);
    expect(found.map(({ title }) => title)).toEqual(['Same coupon applied twice lowers the total again']);
    expect(await findDuplicates(tracker(), 'A coupon lowers the total twice', [found[0].url])).toEqual([]);
  });

  test('a filed task is among the newest, and its URL leads back to it', async () => {
    const url = await tracker().create('Total is wrong', postBody(tracker(), 'Expected 96', KEY, ''));
    expect((await tracker().newest())[0]).toMatchObject({ url, body: expect.stringContaining(KEY) });
    expect((await read(url)).title).toBe('Total is wrong');
  });

  test.runIf(overHttp)('the token goes to no other origin: by a URL, a redirect or a next page', async () => {
    const other = await standIn(() => ({ json: [] }));
    await expect(read(dialect.names(other.url).at(-1))).rejects.toMatchObject({ code: 'foreign-task' });
    service.intercept = () => refusal(307, {}, { location: `${other.url}/moved` });
    await expect(read()).rejects.toThrow(/not followed/);
    service.board.comment(task, 'One');
    service.intercept = ({ query }, usual) => ({
      ...usual(),
      headers: query.page ? {} : { link: `<${other.url}/x?page=2>; rel="next"` },
    });
    expect((await read()).comments).toHaveLength(1);
    await other.close();
    expect(other.calls).toEqual([]);
  });
});
