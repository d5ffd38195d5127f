import { parse as parsePath } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { text } from '../../report/markdown.ts';
import { messageOf, QaError } from '../../support/errors.ts';
import { readText } from '../../support/files.ts';
import { slugOf } from '../words.ts';
import type { Found } from './found.ts';

// DinoStack's `qa_criteria` say in prose what is to hold, so they become a task and not scenarios.

const list = z.union([z.string().transform((one) => [one]), z.array(z.string())]).nullish();
const claim = z.union([
  z.string().transform((claim) => ({ claim, advisory: false })),
  z.object({ claim: z.string(), advisory: z.boolean().optional() }),
]);

const scenario = z.object({
  id: z.union([z.string(), z.number()]),
  description: z.string(),
  method: z.string().nullish(),
  evidence: z.string().nullish(),
  viewport: list,
  route: z.string().nullish(),
  wcag_level: z.string().nullish(),
  expected_visual_claims: z.array(claim).nullish(),
});

const criteria = z.object({
  qa_skip: z.string().nullish(),
  viewport: list,
  scenarios: z.array(scenario).nullish(),
  manual_smoke: z.string().nullish(),
});

/** The block in a YAML file, in front matter or in a fence. */
function criteriaIn(source: string, file: string): z.infer<typeof criteria> {
  const refusal = (cause: string): QaError =>
    new QaError('bad-criteria', `${file}: ${cause}.`, 'Give a YAML or Markdown file with a `qa_criteria` block.');
  const block =
    /^( *)qa_criteria:.*(\n(\1[ \t].*|\s*(#.*)?$))*/m.exec(source)?.[0] ?? (/\.ya?ml$/.test(file) ? source : undefined);
  if (block === undefined) throw refusal('it has no qa_criteria');
  let data: { qa_criteria?: unknown } | null;
  try {
    data = parse(block, { prettyErrors: false });
  } catch (error) {
    throw refusal(messageOf(error));
  }
  const parsed = criteria.safeParse(data?.qa_criteria ?? data);
  if (!parsed.success)
    throw refusal(parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}`).join('; '));
  if (!parsed.data.qa_skip && !parsed.data.scenarios?.length) throw refusal('it has neither scenarios nor qa_skip');
  return parsed.data;
}

function criterionOf(given: z.infer<typeof scenario>, viewports: string[] | null | undefined, at: number): string {
  const id = /^[A-Z]+-?\d+$/.test(String(given.id))
    ? given.id
    : `AC${/^\d+$/.test(String(given.id)) ? given.id : at + 1}`;
  const claims = (given.expected_visual_claims ?? []).map(({ claim, advisory }) =>
    advisory ? `${claim} (advisory)` : claim,
  );
  const details = Object.entries({
    method: given.method,
    viewports: (given.viewport ?? viewports)?.join(', '),
    route: given.route,
    level: given.wcag_level,
    claims: claims.join('; '),
    evidence: given.evidence,
  }).flatMap(([name, value]) => (value ? [`${name}: ${value}`] : []));
  return `- ${id}: ${text(`${given.description}${details.length ? ` (${details.join('; ')})` : ''}`)}`;
}

export function readCriteria(path: string, file: string, found: Found): void {
  const source = readText(path, file);
  const { qa_skip, viewport, scenarios, manual_smoke } = criteriaIn(source, file);
  found.sources.push(file);
  if (qa_skip) found.todo.push(`${file} skips QA as ${qa_skip}. Give that reason to \`qa gate\`.`);
  if (!scenarios?.length) return;
  const { dir, name } = parsePath(file);
  const title = (/\.md$/.test(file) && /^# +(.+)/m.exec(source)?.[1]) || name;
  const smoke = manual_smoke && manual_smoke !== 'none' ? ['', '## Smoke', '', text(manual_smoke)] : [];
  const lines = [
    `# ${title}`,
    '',
    '## Acceptance criteria',
    '',
    ...scenarios.map((one, at) => criterionOf(one, viewport, at)),
    ...smoke,
  ];
  found.files.push({
    path: `.qa/tasks/${slugOf(`${parsePath(dir).name} ${name}`)}.md`,
    content: `${lines.join('\n')}\n`,
    from: file,
  });
}
