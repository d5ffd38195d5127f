import { gitea, github, gitlab } from './forges.ts';
import { jiraCloud, jiraDataCenter } from './jira.ts';
import { linear } from './linear.ts';
import { refusal, standIn, TOKEN } from './service.ts';

/** The tasks behind a stand-in, whichever API it speaks. */
export class Board {
  tasks = [];
  private lastId = 0;

  add(title, body = '', more = {}) {
    const number = Math.max(0, ...this.tasks.map((task) => task.number)) + 1;
    this.tasks.push({ number, title, body, comments: [], subtasks: [], pulls: [], ...more });
    return this.tasks.at(-1);
  }

  comment(task, body, more = {}) {
    const id = ++this.lastId;
    task.comments.push({ id, body, at: new Date(Date.UTC(2026, 0, 1, 0, id)).toISOString(), ...more });
    return task.comments.at(-1);
  }

  get = (number) => this.tasks.find((task) => task.number === Number(number));

  newest = (closedToo = true) => this.tasks.filter((task) => !task.pull && (closedToo || !task.closed)).toReversed();

  search = (words, closedToo = true) =>
    this.newest(closedToo).filter(({ title, body }) =>
      words.split(' ').every((word) => `${title} ${body}`.toLowerCase().includes(word)),
    );
}

const RELAY = `
const reply = await fetch(process.argv[1], { method: 'POST', body: process.stdin, duplex: 'half', headers: { token: '${TOKEN}' } });
(reply.ok ? process.stdout : process.stderr).write(await reply.text());
process.exitCode = reply.ok ? 0 : 1;`;

/** A project's own program, which here relays each request to the stand-in. */
const command = {
  links: [],
  hasInternal: true,
  settings: (url) => ({ command: [process.execPath, '--input-type=module', '-e', RELAY, url], token: undefined }),
  names: () => ['SHOP-7', '7'],
  authorized: (headers) => headers.token === TOKEN,
  unauthorized: refusal(401, 'not logged in'),
  limited: () => refusal(429, 'rate limit'),
  answer({ body }, site, board) {
    const listed = (task) => ({
      ...task,
      url: `${site}/SHOP-${task.number}`,
      status: task.closed ? 'Done' : 'Ready for QA',
    });
    if (body.body?.length > 30_000) return refusal(400, 'too long');
    if (body.operation === 'search') return { json: board.search(body.words.join(' ')).map(listed) };
    if (body.operation === 'newest') return { json: board.newest().map(listed) };
    if (body.operation === 'create') return { json: listed(board.add(body.title, body.body)) };
    const task = board.get(/\d+$/.exec(body.task)[0]);
    if (body.operation === 'comment') return { json: board.comment(task, body.body) };
    return task && { json: { ...listed(task), key: `SHOP-${task.number}` } };
  },
};

export const TRACKERS = { github, gitlab, gitea, forgejo: gitea, jiraCloud, jiraDataCenter, linear, command };

/** A stand-in for one tracker. `settings` is its section of a profile; its token is `TRACKER_TOKEN`. */
export async function startTracker(name) {
  const dialect = TRACKERS[name];
  const service = await standIn((call, site) =>
    dialect.authorized(call.headers) ? dialect.answer(call, site, service.board) : dialect.unauthorized,
  );
  const settings = { kind: dialect.kind ?? name, token: 'TRACKER_TOKEN', ...dialect.settings(service.url) };
  return Object.assign(service, {
    board: new Board(),
    settings: JSON.parse(JSON.stringify({ ...settings, timeout: '2m' })),
  });
}
