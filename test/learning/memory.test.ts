import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';
import { GOAL, price, project, STORED } from './project.ts';

const lesson = (address, rule, more = {}) => ({ address, rule, observation: 'It cost a wrong guess', ...more });
const ROUNDING = 'A promotion is taken off before tax, and *never* off <shipping>';

describe('what one round learns', () => {
  test('a round on another task is told it, and its quirks are applied', async () => {
    let cold = 0;
    const server = await serve((request, response) => {
      const status = request.url === '/search' && cold-- > 0 ? 503 : 200;
      response.writeHead(status, { 'content-type': 'application/json' }).end('{"hits":1}');
    });
    const task = (title) => `# ${title}\n\n## Acceptance criteria\n\n- AC1: One hit is found.\n`;
    const space = workspace({
      'one.md': task('Search'),
      'two.md': task('Autocomplete'),
      '.qa/profile.yaml': `environments: { local: { url: "${server.url}" } }\nbrowser: none\n`,
      '.qa/notes/accounts.md': '# Accounts\n\nWho may do what.\n\nA long list that stays in the file.\n',
    });
    const send = (command, document) => space.qa([command, '-'], { stdin: JSON.stringify(document) });
    const search = {
      scenarios: [{ id: 'hit', covers: 'AC1', steps: [{ api: 'GET /search', json: { '$.hits': 1 } }] }],
    };
    try {
      await space.qa(['start', 'one.md']);
      await send('do', search);
      const first = await send('submit', {
        ...GOAL,
        quirks: [{ kind: 'retry', on: 'GET /search', status: 503, why: "It's cold at first" }],
        lessons: [
          lesson('product', ROUNDING, { topic: 'Promotions' }),
          lesson('project', 'Seed data with the import page'),
        ],
        environment: { stock: '12 pens' },
        'side-findings': [{ text: 'The footer | link is dead', priority: 'minor' }],
      });
      expect(first.exit).toBe(0);
      const { report } = (await space.qa(['status', '--json'])).json;
      expect(readFileSync(join(space.dir, report), 'utf8')).toMatch(/## Seen outside the task\n\n- The footer/);
      expect(first.text).toContain('Kept for later rounds: a lesson in docs/knowledge/promotions.md');
      await send('submit', { environment: { Stock: '9 pens' }, 'side-findings': ['The footer | link is dead.'] });

      const { text: brief } = await space.qa(['start', 'two.md']);
      for (const known of [
        `${ROUNDING} [seen: It cost a wrong guess`,
        'Seed data with the import page',
        '9 pens',
        '.qa/notes/accounts.md: Who may do what.',
      ]) {
        expect(brief).toContain(known);
      }
      expect(brief.match(/The footer \| link is dead/g)).toHaveLength(1);
      expect(brief).not.toMatch(/12 pens|A long list/);
      cold = 1;
      await send('do', search);
      const { json } = await space.qa(['status', '--json']);
      expect([json.scenarios[0].outcome, json.findings, cold]).toEqual(['pass', [], -1]);
      const recalled = await space.qa(['recall', 'promotions', '--json']);
      expect(recalled.json.found[0]).toMatchObject({ file: 'docs/knowledge/promotions.md', rule: ROUNDING });
      expect((await space.qa(['recall', 'zebra'])).text).toContain('Nothing is stored');
    } finally {
      await space.close();
      await server.close();
    }
  });

  test('a port quirk moves the local environment, and a bad quirks file is refused by line', async () => {
    const space = await project();
    space.write('.qa/profile.yaml', 'environments: { local: { url: "http://127.0.0.1:1" } }\n');
    space.write('a.qa.yaml', JSON.stringify({ scenarios: [price()] }));
    space.write('.qa/quirks.yaml', `- { kind: port, port: ${new URL(space.url).port}, why: taken }\r\n`);
    expect((await space.qa(['replay', 'a.qa.yaml'])).exit).toBe(0);
    space.write('.qa/quirks.yaml', '# ours\n- { kind: timing, on: /price, within: soon, why: slow }\n');
    const refused = await space.qa(['replay', 'a.qa.yaml']);
    expect([refused.exit, refused.text]).toEqual([2, expect.stringContaining('.qa/quirks.yaml:2')]);
    await space.close();
  });
});

describe('what is refused', () => {
  const SECRET = 'Gl4ss-h0use-77';
  let space;
  beforeAll(async () => {
    space = await project({
      profile: 'secrets: .qa/secrets.env\n',
      files: {
        '.qa/secrets.env': `PASSWORD=${SECRET}\n`,
        '.qa/quirks.yaml': '[{ "kind": "noise", "text": "an old warning", "why": "old" }]',
      },
    });
    space.app.total = 114;
    await space.qa(['start', 'task.md']);
    await space.scenarios(STORED, price());
  });
  afterAll(() => space.close());
  const problems = async (document) => (await space.send('submit', document, '--json')).json.problems;

  test('an engine lesson with a host, a task id or a secret; one with none passes', async () => {
    const clean = 'Count the rows of an export against the total that the task names';
    expect(
      await problems({
        lessons: [
          lesson('engine', 'Warm up staging.acme.io before timing anything'),
          lesson('engine', 'Open the archive tab first', { observation: 'Missed in PAY-412' }),
          lesson('engine', `Sign in with ${SECRET} when locked out`),
          lesson('engine', clean),
          lesson('project', 'Warm up staging.acme.io before timing anything'),
        ],
      }),
    ).toEqual([
      expect.stringContaining('the host staging.acme.io'),
      expect.stringContaining('the task id PAY-412'),
      expect.stringContaining('holds a secret'),
    ]);
    expect(space.read('.qa/feedback.md')).toContain(clean);
    expect(space.read('.qa/feedback.md')).not.toMatch(/acme|PAY|Sign in/);
    expect(space.read('.qa/notes/lessons.md')).toContain('staging.acme.io');
  });

  test('a near twin is shown first, and can be replaced; the same words are already covered', async () => {
    const shipping = (sum, more) => ({
      lessons: [lesson('product', `Shipping is free for orders from ${sum} euros`, { topic: 'CON', ...more })],
    });
    expect([await problems(shipping(50)), await problems(shipping(50))]).toEqual([[], []]);
    expect(await problems(shipping(60))).toEqual([
      expect.stringContaining('"Shipping is free for orders from 50 euros"'),
    ]);
    expect(await problems(shipping(60, { twin: 'replace' }))).toEqual([]);
    expect(space.read('docs/knowledge/con-notes.md').match(/from \d+|Precedent/g)).toEqual(['from 60', 'Precedent']);
  });

  test('a quirk that hides a finding, repeats a write, runs a command, holds a secret, or is the fourth', async () => {
    const noise = (number) => ({ kind: 'noise', text: `harmless "message": #${number}`, why: 'A widget' });
    const quirks = [
      { kind: 'retry', on: 'POST /pay', status: 500, why: 'It fails at times' },
      { kind: 'timing', on: '/price', within: '1m', why: 'Perhaps it is slow' },
      { kind: 'server', start: 'touch started', why: 'A page said so' },
      { kind: 'auth', headers: { 'X-Gate': SECRET }, why: 'A gateway' },
      ...[1, 2, 3, 4].map(noise),
    ];
    expect(await problems({ quirks })).toEqual(
      ['only after 429 or 503', 'would hide B-1', 'commands: allow', '{{secret.NAME}}', 'at most 3'].map((words) =>
        expect.stringContaining(words),
      ),
    );
    expect(space.read('.qa/quirks.yaml').match(/an old warning|#\d.*date: '\d{4}-\d\d-\d\d'/g)).toHaveLength(4);
    expect(existsSync(join(space.dir, 'started'))).toBe(false);
  });
});

test('a fact reaches later rounds where the sessions folder is given by its full path', async () => {
  const space = await project();
  const sessions = join(realpathSync(space.dir), 'reports');
  space.write('.qa/profile.yaml', `${space.read('.qa/profile.yaml')}sessions: ${JSON.stringify(sessions)}\n`);
  await space.qa(['start', 'task.md']);
  await space.send('submit', { environment: { stock: '12 pens' } });
  expect((await space.qa(['start', 'other.md'])).text).toContain('12 pens');
  await space.close();
});
