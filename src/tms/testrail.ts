import * as z from 'zod';
import type { Outcome } from '../model/results.ts';
import { type Access, connect } from '../profile/connect.ts';
import type { TmsSettings } from '../profile/sections/tms.ts';
import { basicAuth } from '../support/service/client.ts';
import type { CaseText, Tms } from './tms.ts';

/** 4 is "retest". "Untested" cannot be posted, and is how a test with no result is told. */
const STATUS: Record<Outcome, number> = { pass: 1, blocked: 2, inconclusive: 4, fail: 5 };
const UNTESTED = 3;

const text = z.string().nullish();
const idShape = z.object({ id: z.number() });
const caseShape = idShape.extend({
  title: z.string(),
  custom_preconds: text,
  custom_steps: text,
  custom_expected: text,
  custom_steps_separated: z.array(z.object({ content: text, expected: text })).nullish(),
});

const fieldsOf = ({ title, notes, steps }: CaseText) => ({
  title,
  custom_preconds: notes,
  custom_steps_separated: steps.map(({ action, expected }) => ({ content: action, expected })),
});

export function testrail(settings: TmsSettings<'testrail'>, access: Access): Tms {
  const { project, suite } = settings;
  const api = connect(settings, access, {
    name: 'TestRail',
    section: 'tms',
    url: `${settings.url}/index.php?/api/v2/`,
    authorize: (token) => ({ authorization: basicAuth(settings.user, token) }),
  });
  const linkOf = (id: number): string => `${settings.url}/index.php?/cases/view/${id}`;

  /** A list comes wrapped and in pages; from a server older than 6.7, bare and whole. */
  async function all<T>(route: string, name: 'cases' | 'runs' | 'tests', item: z.ZodType<T>): Promise<T[]> {
    const pageShape = z.preprocess(
      (page: Record<string, unknown> | null) =>
        Array.isArray(page) ? { items: page } : { ...page, items: page?.[name] },
      z.object({ items: z.array(item), _links: z.object({ next: text }).optional() }),
    );
    const found: T[] = [];
    for (;;) {
      const { items, _links } = await api.read(found.length ? `${route}&offset=${found.length}` : route, pageShape);
      found.push(...items);
      if (!_links?.next || items.length === 0) return found;
    }
  }

  return {
    async list() {
      const cases = await all(`get_cases/${project}${suite ? `&suite_id=${suite}` : ''}`, 'cases', caseShape);
      return cases.map((one) => {
        const inOneField = one.custom_steps ? [{ content: one.custom_steps, expected: one.custom_expected }] : [];
        const steps = one.custom_steps_separated ?? inOneField;
        return {
          id: String(one.id),
          link: linkOf(one.id),
          title: one.title,
          notes: one.custom_preconds ?? '',
          steps: steps.map(({ content, expected }) => ({ action: content ?? '', expected: expected ?? '' })),
        };
      });
    },
    async create(written) {
      const fields = { ...fieldsOf(written), template_id: settings.template };
      const { id } = await api.write(`add_case/${settings.section}`, idShape, fields);
      return { id: String(id), link: linkOf(id) };
    },
    async update(id, written) {
      await api.write(`update_case/${id}`, idShape, fieldsOf(written));
    },
    async post({ title, results }) {
      const runs = await all(`get_runs/${project}`, 'runs', idShape.extend({ name: z.string() }));
      const cases = { suite_id: suite, include_all: false, case_ids: results.map(({ id }) => Number(id)) };
      const run =
        runs.find(({ name }) => name === title) ??
        (await api.write(`add_run/${project}`, idShape, { name: title, ...cases }));
      const tests = await all(`get_tests/${run.id}`, 'tests', z.object({ case_id: z.number(), status_id: z.number() }));
      const waiting = tests.filter((test) => test.status_id === UNTESTED).map((test) => String(test.case_id));
      const fresh = results
        .filter(({ id }) => waiting.includes(id))
        .map(({ id, outcome, comment }) => ({ case_id: Number(id), status_id: STATUS[outcome], comment }));
      if (fresh.length > 0) await api.write(`add_results_for_cases/${run.id}`, z.array(idShape), { results: fresh });
    },
  };
}
