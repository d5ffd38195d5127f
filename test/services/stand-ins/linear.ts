import { refusal, TOKEN } from './service.ts';

// Linear as its developer pages describe it. It answers by the name of the operation, and does not parse GraphQL.

const errors = (message, code) => ({ errors: [{ message, extensions: { code } }] });

export const linear = {
  links: ['parent', 'subtask', 'pull-request'],
  upload: 'https://uploads.linear.app/3f9a/cart.png',
  settings: (url) => ({ url, api: url, project: 'SHOP' }),
  names: (site) => ['shop-7', `${site}/team/issue/SHOP-7/coupons`],
  authorized: (headers) => headers.authorization === TOKEN,
  unauthorized: refusal(400, errors('Authentication required, not authenticated', 'AUTHENTICATION_ERROR')),
  limited: (seconds) =>
    refusal(400, errors('Rate limit exceeded', 'RATELIMITED'), {
      date: 'Thu, 01 Jan 2026 00:00:00 GMT',
      'x-ratelimit-requests-reset': Date.UTC(2026, 0, 1) + seconds * 1000,
    }),
  answer({ body: { query, variables } }, site, board) {
    const data = (json) => ({ json: { data: json } });
    const item = (task) => ({
      title: task.title,
      description: task.body || null,
      url: `${site}/team/issue/SHOP-${task.number}/slug`,
      state: { name: task.closed ? 'Done' : 'Ready for QA' },
    });
    const { input, term } = variables;
    const operation = /^\w+ (\w+)/.exec(query)[1];
    if (operation === 'Team') return data({ teams: { nodes: [{ id: 'team-1' }] } });
    if (operation === 'Newest') return data({ found: { nodes: board.newest().map(item) } });
    if (operation === 'Search')
      return data({ found: { nodes: board.search(term, /includeArchived: true/.test(query)).map(item) } });
    if (operation === 'Create')
      return data({ issueCreate: { issue: item(board.add(input.title, input.description)) } });
    const task = board.get((variables.id ?? input.issueId).replace('SHOP-', ''));
    if (!task) return { json: { data: null, ...errors('Entity not found: Issue', 'INPUT_ERROR') } };
    if (operation === 'Comment') return data({ commentCreate: { success: Boolean(board.comment(task, input.body)) } });
    if (operation === 'Comments') {
      const start = Number(variables.after ?? 0);
      const newestFirst = task.comments.toReversed().slice(start, start + 50);
      const nodes = newestFirst.map(({ id, body, at }) => ({ id: String(id), body, createdAt: at, user: null }));
      const pageInfo = { hasNextPage: start + 50 < task.comments.length, endCursor: String(start + 50) };
      return data({ issue: { comments: { nodes, pageInfo } } });
    }
    return data({
      issue: {
        ...item(task),
        labels: { nodes: [] },
        parent: task.parent ? item(task.parent) : null,
        children: { nodes: task.subtasks.map(item) },
        relations: { nodes: [] },
        attachments: { nodes: task.pulls.map(({ title }) => ({ title, url: `${site}/team/shop/pull/9` })) },
      },
    });
  },
};
