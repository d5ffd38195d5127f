import { basic, refusal, standIn, TOKEN } from './service.ts';

// TestRail and Qase as their API references describe them. Both keep `{ cases, runs, results }`.

const added = (list, item) => list[list.push({ ...item, id: list.length + 1 }) - 1];

const testrail = {
  settings: (url) => ({ url, user: 'qa@example.com', project: 1, suite: 2, section: 3 }),
  byHand: (title) => ({ title, custom_preconds: null, custom_steps: 'Try it', custom_steps_separated: null }),
  edit: (stored) => Object.assign(stored.custom_steps_separated[0], { expected: 'Edited by hand' }),
  statuses: [1, 5, 2, 4],
  answer({ url, headers, body }, { cases, runs, results }) {
    if (headers.authorization !== basic('qa@example.com')) return refusal(401, { error: 'Authentication failed' });
    const [, method, id, rest] = /^\?\/api\/v2\/(\w+)\/(\d+)(.*)$/.exec(url.search);
    const query = Object.fromEntries(new URLSearchParams(rest));
    const page = (name, items) => {
      const offset = Number(query.offset ?? 0);
      const next = items.length > offset + 250 ? `/api/v2/${method}/${id}&limit=250&offset=${offset + 250}` : null;
      return { json: { offset, limit: 250, _links: { next, prev: null }, [name]: items.slice(offset, offset + 250) } };
    };
    const missing = (field) => refusal(400, { error: `Field :${field} is not a valid or accessible one.` });
    if (/^(get_cases|get_runs|add_run)$/.test(method) && id !== '1') return missing('project_id');
    if (body?.title?.length > 250) return refusal(400, { error: 'Field :title is too long (250 characters at most).' });
    switch (method) {
      case 'get_cases':
        return query.suite_id ? page('cases', cases) : missing('suite_id');
      case 'add_case':
        return { json: added(cases, body) };
      case 'update_case':
        return { json: Object.assign(cases[id - 1], body) };
      case 'get_runs':
        return page('runs', runs);
      case 'add_run':
        return { json: added(runs, body) };
      case 'get_tests': {
        const statusOf = (test) => results.findLast((one) => one.run === id && one.case_id === test)?.status ?? 3;
        return page(
          'tests',
          runs[id - 1].case_ids.map((case_id) => ({ case_id, status_id: statusOf(case_id) })),
        );
      }
      case 'add_results_for_cases':
        if (body.results.some(({ status_id }) => status_id === 3)) return missing('status_id');
        return { json: body.results.map((one) => added(results, { ...one, status: one.status_id, run: id })) };
    }
  },
};

const qase = {
  settings: (url) => ({ api: url, project: 'SHOP' }),
  byHand: (title) => ({ title, description: null, steps: [{ action: 'Try it', steps: [{ action: 'Nested' }] }] }),
  edit: (stored) => Object.assign(stored.steps[0], { expected_result: 'Edited by hand' }),
  statuses: ['passed', 'failed', 'blocked', 'invalid'],
  answer({ method, path, query, headers, body }, store) {
    if (headers.token !== TOKEN) return refusal(401, { error: 'Unauthenticated.' });
    const [, entity, id] = /^\/v1\/(\w+)\/SHOP(?:\/(\d+))?(\/bulk)?$/.exec(path) ?? [];
    if (!entity) return refusal(404, { status: false, errorMessage: 'Project not found' });
    if (query.limit > 100 || body?.title?.length > 255)
      return refusal(422, { status: false, errorMessage: 'Data is invalid.' });
    const list = store[`${entity}s`];
    const done = (result) => ({ json: { status: true, result } });
    if (method === 'GET') {
      const found = list.filter(
        (one) => (!query.run || one.run === query.run) && (one.title ?? '').includes(query.search ?? ''),
      );
      const entities = found.slice(Number(query.offset ?? 0)).slice(0, Number(query.limit ?? 10));
      return done({ total: list.length, filtered: found.length, count: entities.length, entities });
    }
    if (method === 'PATCH') return done({ id: Object.assign(list[id - 1], body).id });
    if (entity !== 'result') return done({ id: added(list, body).id });
    for (const result of body.results) added(list, { ...result, run: id });
    return done();
  },
};

export const SYSTEMS = { testrail, qase };

/** A stand-in for one system. `settings` is its section of a profile; its token is `TMS_TOKEN`. */
export async function startTms(kind) {
  const service = await standIn((call) => SYSTEMS[kind].answer(call, service.store));
  const settings = { kind, token: 'TMS_TOKEN', write: true, timeout: '2m', ...SYSTEMS[kind].settings(service.url) };
  return Object.assign(service, { settings, store: { cases: [], runs: [], results: [] } });
}
