import { basic, refusal, TOKEN } from './service.ts';

// Jira Cloud (API 3) and Data Center (API 2) as their references describe them.

const lineOf = (text) => ({ type: 'paragraph', content: text ? [{ type: 'text', text }] : [] });
const documentOf = (text) => ({ type: 'doc', version: 1, content: text.split('\n\n').map(lineOf) });
const textOf = (node) => node.text ?? (node.content ?? []).map(textOf).join(node.type === 'doc' ? '\n\n' : '');
const hasEmptyText = (node) => node.text === '' || (node.content ?? []).some(hasEmptyText);

function edition(cloud) {
  const user = 'qa@example.com';
  const written = (text) => (text ? (cloud ? documentOf(text) : text) : null);
  const isValid = (body) =>
    cloud ? body.type === 'doc' && body.version === 1 && !hasEmptyText(body) : typeof body === 'string';
  const plain = (body) => (cloud ? textOf(body) : body);
  const brief = (task) => ({
    key: `SHOP-${task.number}`,
    fields: { summary: task.title, status: { name: task.closed ? 'Done' : 'Ready for QA' } },
  });
  const issue = (task) => ({ ...brief(task), fields: { ...brief(task).fields, description: written(task.body) } });

  return {
    kind: 'jira',
    links: ['parent', 'subtask', 'pull-request', 'attachment'],
    hasInternal: true,
    hasFields: true,
    settings: (url) => ({ url, project: 'SHOP', ...(cloud && { user }) }),
    names: (site) => ['shop-7', '7', `${site}/browse/SHOP-7?focusedId=3`, `${site}/jira/boards/1?selectedIssue=SHOP-7`],
    authorized: (headers) => headers.authorization === (cloud ? basic(user) : `Bearer ${TOKEN}`),
    unauthorized: refusal(401, { errorMessages: ['Client must be authenticated'] }),
    limited: (seconds) => refusal(429, {}, { 'retry-after': seconds, 'ratelimit-reason': 'jira-burst-based' }),
    answer({ method, path, query, body }, site, board) {
      const route = path.replace(`/rest/api/${cloud ? 3 : 2}`, '');
      const sent = body && (body.body ?? body.fields.description);
      if (sent && !isValid(sent)) return refusal(400, { errorMessages: ['INVALID_INPUT'] });
      if (sent && plain(sent).length > 32_767) return refusal(400, { errorMessages: ['CONTENT_LIMIT_EXCEEDED'] });
      if (cloud && route === '/search') return refusal(410, { errorMessages: ['The requested API has been removed.'] });
      if (route === (cloud ? '/search/jql' : '/search')) {
        const words = /text ~ "(.*)"/.exec(query.jql)?.[1];
        const found = words ? board.search(words) : board.newest();
        return { json: { issues: found.map(query.fields ? issue : ({ number }) => ({ id: String(number) })) } };
      }
      if (route === '/issue') return { status: 201, json: brief(board.add(body.fields.summary, plain(sent))) };
      const [, number, part] = /^\/issue\/SHOP-(\d+)(?:\/(\w+))?$/.exec(route) ?? [];
      const task = board.get(number);
      if (!task) return undefined;
      if (method === 'POST') return { status: 201, json: { id: String(board.comment(task, plain(sent)).id) } };
      if (part === 'remotelink') {
        return { json: task.pulls.map(({ title }) => ({ object: { title, url: `${site}/team/shop/pull/9` } })) };
      }
      if (part === 'comment') {
        const comments = task.comments
          .slice(Number(query.startAt))
          .slice(0, 50)
          .map(({ id, body, at, internal }) => ({
            id: String(id),
            body: written(body),
            created: at.replace('Z', '+0000'),
            author: { displayName: 'dev' },
            ...(internal && { visibility: { type: 'role', value: 'Developers' } }),
          }));
        return { json: { total: task.comments.length, maxResults: 50, comments } };
      }
      const fields = {
        ...issue(task).fields,
        parent: task.parent && brief(task.parent),
        subtasks: task.subtasks.map(brief),
        attachment: [{ filename: 'cart.png', content: `${site}/attachment/1` }],
        customfield_10042: written(task.criteria),
      };
      const names = query.expand === 'names' ? { customfield_10042: 'Acceptance Criteria' } : undefined;
      return { json: { key: `SHOP-${number}`, fields, names } };
    },
  };
}

export const jiraCloud = edition(true);
export const jiraDataCenter = edition(false);
