import { refusal, TOKEN } from './service.ts';

// GitHub, Gitea and GitLab as their API references describe them.

/** One page of a list, with the `Link` to the next. */
function page(items, { query, url }, sizeName, usual, most) {
  const [number, size] = [Number(query.page ?? 1), Math.min(Number(query[sizeName] ?? usual), most)];
  const next = new URL(url);
  next.searchParams.set('page', number + 1);
  const headers = items.length > number * size ? { link: `<${next}>; rel="next"` } : {};
  return { json: items.slice((number - 1) * size, number * size), headers };
}

const hubIssue = (site) => (task) => ({
  title: task.title,
  body: task.body || null,
  state: task.closed ? 'closed' : 'open',
  html_url: `${site}/team/shop/${task.pull ? 'pull' : 'issues'}/${task.number}`,
  labels: [{ name: 'Ready for QA' }],
  ...(task.pull && { pull_request: {} }),
});

const hubComment = ({ id, body, at }) => ({ id, body, created_at: at, user: id % 50 ? { login: 'dev' } : null });

const forge = {
  settings: (url) => ({ url, project: 'team/shop' }),
  names: (site) => ['7', '#7', 'Team/Shop#7', `${site}/team/shop/issues/7/?x=1#note_3`],
  unauthorized: refusal(401, { message: 'Bad credentials' }),
  limited: (seconds) => refusal(429, { message: 'Retry later' }, { 'retry-after': seconds }),
};

export const github = {
  ...forge,
  links: ['parent', 'subtask', 'pull-request'],
  upload: 'https://example.com/user-attachments/assets/cart.png',
  authorized: (headers) => headers.authorization === `Bearer ${TOKEN}`,
  limited(seconds) {
    const headers = {
      date: 'Thu, 01 Jan 2026 00:00:00 GMT',
      'x-ratelimit-remaining': 0,
      'x-ratelimit-reset': Date.UTC(2026, 0, 1) / 1000 + seconds,
    };
    return refusal(403, { message: 'API rate limit exceeded' }, headers);
  },
  answer(call, site, board) {
    const { method, path, query, body } = call;
    const issue = hubIssue(site);
    const paged = (items) => page(items, call, 'per_page', 30, 100);
    if (path === '/api/v3/search/issues') {
      const words = query.q.replace('repo:team/shop is:issue ', '');
      return { json: { items: board.search(words).map(issue) } };
    }
    if (body?.body?.length > 65_536) return refusal(422, { message: 'Body is too long (maximum is 65536 characters)' });
    const [found, number, part] = /^\/api\/v3\/repos\/team\/shop\/issues(?:\/(\d+))?(?:\/(\w+))?$/.exec(path) ?? [];
    if (found && !number) {
      if (method === 'POST') return { status: 201, json: issue(board.add(body.title, body.body)) };
      return paged(board.newest(query.state === 'all').map(issue));
    }
    const task = board.get(number);
    if (!task) return undefined;
    if (method === 'POST') return { status: 201, json: hubComment(board.comment(task, body.body)) };
    if (part === 'comments') return paged(task.comments.map(hubComment));
    if (part === 'parent') return task.parent && { json: issue(task.parent) };
    if (part === 'sub_issues') return paged(task.subtasks.map(issue));
    if (part === 'timeline')
      return paged([{ event: 'labeled' }, ...task.pulls.map((one) => ({ source: { issue: issue(one) } }))]);
    return { json: issue(task) };
  },
};

export const gitea = {
  ...forge,
  links: ['pull-request'],
  authorized: (headers) => headers.authorization === `token ${TOKEN}`,
  answer(call, site, board) {
    const { method, path, query, body } = call;
    const issue = hubIssue(site);
    if (Buffer.byteLength(body?.body ?? '') > 65_535) return refusal(500, { message: 'Data too long for column' });
    const [found, number, part] = /^\/api\/v1\/repos\/team\/shop\/issues(?:\/(\d+))?(?:\/(\w+))?$/.exec(path) ?? [];
    if (found && !number) {
      if (method === 'POST') return { status: 201, json: issue(board.add(body.title, body.body)) };
      const all = query.state === 'all';
      return page((query.q ? board.search(query.q, all) : board.newest(all)).map(issue), call, 'limit', 30, 50);
    }
    const task = board.get(number);
    if (!task || part === 'dependencies') return undefined;
    if (method === 'POST') return { status: 201, json: hubComment(board.comment(task, body.body)) };
    // It ignores paging here, and gives everything each time.
    if (part === 'comments')
      return { json: task.comments.map(hubComment), headers: { link: `<${call.url}>; rel="next"` } };
    if (part === 'timeline')
      return { json: task.pulls.length ? task.pulls.map((one) => ({ id: 1, ref_issue: issue(one) })) : null };
    return { json: issue(task) };
  },
};

export const gitlab = {
  ...forge,
  links: ['parent', 'subtask', 'pull-request'],
  upload: '/uploads/3f9a/cart.png',
  hasInternal: true,
  names: (site) => ['7', 'team/shop#7', `${site}/team/shop/-/issues/7#note_3`, `${site}/team/shop/-/work_items/7`],
  authorized: (headers) => headers.authorization === `Bearer ${TOKEN}`,
  answer(call, site, board) {
    const { method, path, query, body } = call;
    const paged = (items) => page(items, call, 'per_page', 20, 100);
    const issue = (task) => ({
      title: task.title,
      description: task.body || null,
      state: task.closed ? 'closed' : 'opened',
      web_url: `${site}/team/shop/-/${task.pull ? 'merge_requests' : 'issues'}/${task.number}`,
      labels: ['Ready for QA'],
    });
    if (path === '/api/graphql') {
      const item = (task) => ({ title: task.title, description: task.body || null, webUrl: issue(task).web_url });
      const { parent, subtasks } = board.get(body.variables.number);
      const widgets = [{}, { parent: parent ? item(parent) : null, children: { nodes: subtasks.map(item) } }];
      return { json: { data: { project: { workItems: { nodes: [{ widgets }] } } } } };
    }
    const note = ({ id, body, at, internal }) => ({ id, body, created_at: at, author: { username: 'dev' }, internal });
    if (body?.body?.length > 1_000_000) return refusal(400, { message: 'Note is too long' });
    const [found, number, part] = /^\/api\/v4\/projects\/team%2Fshop\/issues(?:\/(\d+))?(?:\/(\w+))?$/.exec(path) ?? [];
    if (found && !number) {
      if (method === 'POST') return { status: 201, json: issue(board.add(body.title, body.description)) };
      return paged((query.search ? board.search(query.search) : board.newest()).map(issue));
    }
    const task = board.get(number);
    if (!task) return undefined;
    if (method === 'POST') {
      if (/^\/close/m.test(body.body)) task.closed = true;
      return { status: 201, json: note(board.comment(task, body.body)) };
    }
    const system = { id: 0, body: 'changed the description', created_at: '2026-01-01T00:00:00Z', system: true };
    const notes = [system, ...task.comments.map(note)];
    if (part === 'notes') return paged(query.sort === 'asc' ? notes : notes.toReversed());
    if (part === 'links') return { json: [] };
    if (part === 'related_merge_requests') return paged(task.pulls.map(issue));
    return { json: issue(task) };
  },
};
