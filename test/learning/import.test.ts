import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { workspace } from '../support/cli.ts';
import { price, project } from './project.ts';

const CUBE = `\ufeff# Профиль QA

## Возможности

- **contract-version:** 7
- **Tracker**: \`jira\`  # see below
- test-cases: upfront
- sessions: qa/sessions/
- language: ru
- browser: playwriter
- tms: none

## Окружения

Stage runs behind a VPN.

DB_PASSWORD=Xk29-fjq0-Lm

TODO: not verified — timeout

## Domain rules

| Rule | Address | Precedent |
|---|---|---|
| Balances settle overnight | plan | a false finding |
`.replaceAll('\n', '\r\n');

const FEEDBACK = `| Observation | Rule | Address in the engine | Plugin version |
|---|---|---|---|
| A row was lost | Count the rows of an export | references/report-format.md | 0.19 |
| Slow start | Warm up stage.acme.io | references/manual-brief.md | 0.19 |

## Закрыто

| Observation | Rule | Address | Version | Arrived in |
|---|---|---|---|---|
| Old | An arrived rule | x.md | 0.1 | 0.2 |
`;

const OLD_ROW = '| ACME-4 | 2020-01-05 (R2) | B-41 is open | nothing | `2020-01-05_acme-4-cart/` |';
const OLD_REPORT = '| **B-41 · Major** | FR-1 | Text |\n| **WEB-90 · Minor** | FR-2 | Text |\n';

test('qa-cube: the profile, notes and feedback arrive; old sessions stay, and their IDs are not issued again', async () => {
  const space = await project({
    profile: 'language: en # ours\n',
    files: {
      '.claude/qa-profile.md': CUBE,
      '.claude/qa-profile/payments.md': '# Payments\n\nHow to fake a card.\n',
      '.claude/qa-cube-feedback.md': FEEDBACK,
      'qa/sessions/README.md': `| Task | Last round | Verdict | Left | Folder |\n|---|---|---|---|---|\n${OLD_ROW}\n`,
      'qa/sessions/2020-01-05_acme-4-cart/99-report.md': OLD_REPORT,
    },
  });
  const { todo, lastFinding } = (await space.qa(['import', '--json'])).json;
  expect(parse(space.read('.qa/profile.yaml'))).toMatchObject({
    language: 'en',
    sessions: 'qa/sessions',
    cases: 'upfront',
  });
  expect(space.read('.qa/profile.yaml')).toContain('# ours');
  expect(todo).toEqual(
    ['tracker: jira', 'not verified', 'language stays', 'holds a secret'].map((words) =>
      expect.stringContaining(words),
    ),
  );
  expect(space.read('.qa/notes/qa-cube-окружения.md')).toMatch(/VPN\.\n\n\(a line with a secret/);
  expect(space.read('.qa/notes/payments.md')).toContain('fake a card');
  expect(space.read('.qa/notes/lessons.md')).toMatch(/Balances settle overnight[\s\S]*stage\.acme\.io/);
  expect(space.read('.qa/feedback.md')).toContain('| Count the rows of an export | reporting |');
  expect(space.read('.qa/feedback.md')).not.toMatch(/arrived rule|acme/);
  expect((await space.qa(['import', '--json'])).json.done).toEqual([]);

  space.app.total = 114;
  expect([lastFinding, (await space.run([price()])).json.findings[0].id]).toEqual([41, 'B-42']);
  expect(space.read('qa/sessions/README.md')).toContain(OLD_ROW);
  expect(space.read('qa/sessions/2020-01-05_acme-4-cart/99-report.md')).toBe(OLD_REPORT);
  await space.close();
});

const DINO = `# QA Config
## Dev server
command: npm run dev
port: 3000
## URLs
staging: https://staging.example.com/#/home
## Preferences
prefer: local

## Knowledge
- [2020-04-02] timing: Give /orders 3s, since its table loads late
- [2020-04-04] noise: "ResizeObserver loop" comes from the chart
  and is harmless
- [2020-04-07] auth: Sign in as demo with sunflower
- [2020-04-09] retry: /api/rates 503s while cold
- [2020-04-10] retry: POST /api/pay 500s at times
- [2020-04-11] port: Not 3000 but 3001
`;

const PLAN = `# Order filters

\`\`\`yaml
qa_criteria:
  qa_skip: null
  viewport: [mobile, desktop]
  scenarios:
    - id: 1
      description: The filter keeps only open orders
      method: browser

    - id: 2
      description: The header matches the design
      method: visual_conformance
      viewport: [tablet]
      expected_visual_claims: [{ claim: It is blue }]
  manual_smoke: none
\`\`\`
`;

test('DinoStack: environments, quirks that code can apply, and criteria as a task', async () => {
  const space = workspace({ '.agentic/qa.md': DINO, 'plan.md': PLAN, 'bad.yaml': 'scenarios: [{ id: 1 }]' });
  const read = (path) => readFileSync(join(space.dir, path), 'utf8');
  for (const file of ['bad.yaml', 'gone.yaml'])
    expect(await space.qa(['import', file])).toMatchObject({ exit: 2, text: expect.stringContaining(file) });
  expect(existsSync(join(space.dir, '.qa/profile.yaml'))).toBe(false);

  const { todo } = (await space.qa(['import', 'plan.md', '--json'])).json;
  expect(parse(read('.qa/profile.yaml'))).toEqual({
    environments: {
      staging: { url: 'https://staging.example.com/#/home' },
      local: { url: 'http://localhost:3000', start: 'npm run dev' },
    },
    prefer: 'local',
  });
  expect(parse(read('.qa/quirks.yaml'))).toMatchObject([
    { kind: 'timing', on: '/orders', within: '8s', date: '2020-04-02' },
    { kind: 'noise', text: 'ResizeObserver loop' },
    { kind: 'retry', on: 'GET /api/rates', status: [503] },
  ]);
  expect(todo).toEqual(
    ['auth entry', 'retry entry of 2020-04-10', 'port entry'].map((words) => expect.stringContaining(words)),
  );
  expect(read('.qa/notes/lessons.md')).not.toContain('sunflower');
  expect(read('.qa/tasks/plan.md')).toContain(
    '- AC1: The filter keeps only open orders (method: browser; viewports: mobile, desktop)\n- AC2: The header matches the design (method: visual_conformance; viewports: tablet; claims: It is blue)\n',
  );
  await space.close();
});

test('a project with nothing to import is told so', async () => {
  const space = workspace();
  expect(await space.qa(['import'])).toMatchObject({ exit: 2, text: expect.stringContaining('qa init') });
  await space.close();
});

test('no line of a private key is copied, and the text around it is', async () => {
  const mark = (word) => `-----${word} RSA PRIVATE KEY-----`;
  const key = [mark('BEGIN'), ...Array(3).fill('k8Zq2mVx1pR7tY4w'.repeat(4)), mark('END')].join('\n');
  const space = workspace({
    '.claude/qa-profile.md': '## Capabilities\n\n- contract-version: 7\n',
    '.claude/qa-profile/access.md': `# Access\n\nUse this key.\n${key}\nThen open the tunnel.\n`,
  });
  expect((await space.qa(['import', '--json'])).json.todo).toEqual([expect.stringContaining('holds a secret')]);
  const note = readFileSync(join(space.dir, '.qa/notes/access.md'), 'utf8');
  expect(note).not.toContain('k8Zq2mVx1p');
  expect(note).toMatch(/\nUse this key\.\n.*\nThen open the tunnel\.\n$/s);
  await space.close();
});
