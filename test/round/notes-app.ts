import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

export const TASK = `# Notes

## Acceptance criteria

- AC1: A note is stored with its title.
- AC2: Twelve pens at 8 each cost 96.

Guests must never be able to delete a note.
`;

/** A small API whose behaviour a test switches through `app`. */
export async function startNotes() {
  const app = { build: 'one', total: 96, stores: true, flakes: 0, payments: 0, exports: false, onPayment: undefined };
  const notes = [];
  const deleted = new Set();
  const server = await serve((request, response, body) => {
    const send = (status, data) =>
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(data));
    const { pathname, searchParams } = new URL(request.url, 'http://notes');
    const user = atob(request.headers.authorization?.slice(6) ?? '').split(':')[0];
    switch (`${request.method} ${pathname}`) {
      case 'GET /version':
        return send(200, { version: app.build });
      case 'GET /me':
        return send(200, { name: user });
      case 'GET /price':
        return send(200, { total: user === 'admin' || searchParams.has('promo') ? 96 : app.total, unit: 'EUR' });
      case 'GET /flaky':
        return send(200, { ok: app.flakes-- <= 0 });
      case 'POST /notes':
        notes.push(app.stores ? JSON.parse(body) : {});
        return send(201, { id: notes.length - 1, ...JSON.parse(body) });
      case 'POST /pay':
        app.payments++;
        return app.onPayment ? app.onPayment() : send(200, { paid: true });
      case 'GET /payments':
        return send(200, { count: app.payments });
      case 'POST /deploy':
        app.build = 'deployed-meanwhile';
        return send(200, {});
      case 'GET /crash':
        return send(500, { error: 'boom' });
      case 'GET /':
        return response
          .writeHead(200, { 'content-type': 'text/html' })
          .end(`<h1>Notes</h1>${app.exports ? '<button>Export</button>' : ''}`);
      case 'DELETE /draft':
        deleted.add(searchParams.get('id'));
        return send(200, {});
      case 'GET /draft':
        return send(deleted.has(searchParams.get('id')) ? 404 : 200, {});
      default:
        return send(200, notes[pathname.split('/')[2]] ?? {});
    }
  });
  return { app, ...server };
}

export const STORED = {
  id: 'stored',
  covers: 'AC1',
  effect: 'A note keeps its title',
  steps: [
    { api: 'POST /notes', body: { title: 'qa-{{uid}}' }, save: { note: '$.id' } },
    { api: 'GET /notes/{{note}}', json: { '$.title': 'qa-{{uid}}' } },
  ],
};

export const price = (step = {}, keys = {}) => ({
  id: 'price',
  covers: 'AC2',
  effect: 'The pens have the right price',
  steps: [{ api: 'GET /price', json: { '$.total': 96 }, ...step }],
  ...keys,
});

export const GOAL = { doubts: [], goal: { status: 'not-confirmed', text: 'Notes can be kept.' } };
export const worded = (id) => ({
  id,
  title: `Trouble ${id}`,
  expected: 'The right thing',
  actual: 'Another',
  risk: 'Money',
});

/** A project with the notes task and an application of its own. `send` gives a command a document on stdin. */
export async function notesProject({ profile = '', browser = 'none', files = {} } = {}) {
  const { app, url, close } = await startNotes();
  const space = workspace({
    'task.md': TASK,
    '.qa/profile.yaml': `environments:\n  local: { url: "${url}", build: GET /version }\nbrowser: ${browser}\n${profile}`,
    ...files,
  });
  const send = (command, document, ...flags) => space.qa([command, '-', ...flags], { stdin: JSON.stringify(document) });
  return {
    ...space,
    app,
    url,
    send,
    scenarios: (...scenarios) => send('do', { scenarios }),
    status: async () => (await space.qa(['next', '--json'])).json,
    /** A whole round with no agent. */
    run(scenarios, ...flags) {
      if (scenarios) space.write('given.qa.yaml', JSON.stringify({ scenarios }));
      return space.qa(['run', 'task.md', '--json', ...flags, ...(scenarios ? ['--scenarios', 'given.qa.yaml'] : [])]);
    },
    async close() {
      await space.close();
      await close();
    },
  };
}

export const verdicts = ({ requirements }) => Object.fromEntries(requirements.map(({ id, verdict }) => [id, verdict]));
export const statuses = ({ findings }) => Object.fromEntries(findings.map(({ id, status }) => [id, status]));
