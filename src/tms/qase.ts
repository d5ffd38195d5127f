import * as z from 'zod';
import type { Outcome } from '../model/results.ts';
import { type Access, connect } from '../profile/connect.ts';
import type { TmsSettings } from '../profile/sections/tms.ts';
import { queryOf } from '../support/service/client.ts';
import type { CaseText, Tms } from './tms.ts';

const STATUS: Record<Outcome, string> = { pass: 'passed', fail: 'failed', blocked: 'blocked', inconclusive: 'invalid' };
const RESULTS_PER_CALL = 200;

const text = z.string().nullish();
const doneShape = z.object({ status: z.literal(true) });
const idShape = z.object({ id: z.number() });
const madeShape = doneShape.extend({ result: idShape });

const stepShape = z.object({
  action: text,
  expected_result: text,
  get steps() {
    return z.array(stepShape).nullish();
  },
});
const caseShape = idShape.extend({ title: z.string(), description: text, steps: z.array(stepShape).nullish() });

const flattened = (steps: z.infer<typeof stepShape>['steps']): CaseText['steps'] =>
  (steps ?? []).flatMap((step) => [
    { action: step.action ?? '', expected: step.expected_result ?? '' },
    ...flattened(step.steps),
  ]);

const fieldsOf = ({ title, notes, steps }: CaseText) => ({
  title,
  description: notes,
  steps: steps.map(({ action, expected }) => ({ action, expected_result: expected })),
});

export function qase(settings: TmsSettings<'qase'>, access: Access): Tms {
  const code = settings.project.toUpperCase();
  const api = connect(settings, access, {
    name: 'Qase',
    section: 'tms',
    url: `${settings.api}/v1`,
    authorize: (token) => ({ token }),
  });
  const linkOf = (id: number): string => `${settings.url}/case/${code}-${id}`;

  async function all<T>(entity: string, filter: Record<string, string | number>, item: z.ZodType<T>): Promise<T[]> {
    const pageShape = doneShape.extend({ result: z.object({ entities: z.array(item) }) });
    const found: T[] = [];
    for (;;) {
      const query = queryOf({ ...filter, limit: 100, offset: found.length });
      const { entities } = (await api.read(`/${entity}/${code}?${query}`, pageShape)).result;
      found.push(...entities);
      if (entities.length < 100) return found;
    }
  }

  return {
    list: async () =>
      (await all('case', {}, caseShape)).map(({ id, title, description, steps }) => ({
        id: String(id),
        link: linkOf(id),
        title,
        notes: description ?? '',
        steps: flattened(steps),
      })),
    async create(written) {
      const { result } = await api.write(`/case/${code}`, madeShape, {
        ...fieldsOf(written),
        suite_id: settings.suite,
      });
      return { id: String(result.id), link: linkOf(result.id) };
    },
    async update(id, written) {
      await api.write(`/case/${code}/${id}`, madeShape, fieldsOf(written), 'PATCH');
    },
    async post({ title, results }) {
      const runs = await all('run', { search: title }, idShape.extend({ title: z.string() }));
      const cases = results.map(({ id }) => Number(id));
      const run =
        runs.find((one) => one.title === title) ??
        (await api.write(`/run/${code}`, madeShape, { title, cases })).result;
      const posted = await all('result', { run: run.id }, z.object({ case_id: z.number().nullish() }));
      const fresh = results
        .map(({ id, outcome, comment }) => ({ case_id: Number(id), status: STATUS[outcome], comment }))
        .filter(({ case_id }) => !posted.some((known) => known.case_id === case_id));
      while (fresh.length > 0) {
        await api.write(`/result/${code}/${run.id}/bulk`, doneShape, { results: fresh.splice(0, RESULTS_PER_CALL) });
      }
    },
  };
}
