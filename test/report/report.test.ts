import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { captionsFor } from '../../src/report/captions.ts';
import { actionBlock, statusList } from '../../src/report/summary.ts';
import { bugReport, trackerComment } from '../../src/report/tracker-text.ts';
import { parseMarkdown } from '../../src/support/markdown.ts';
import { GOAL, notesProject, price, worded } from '../round/notes-app.ts';
import { workspace } from '../support/cli.ts';
import { failedStep, journalOf, richSession, smallSession, taskOf } from '../support/journal.ts';

const nodes = (node) => [node, ...(node.children ?? []).flatMap(nodes)];
const shown = (node) => node.value ?? (node.children ?? []).map(shown).join('');
const ofType = (markdown, type) => nodes(parseMarkdown(markdown)).filter((node) => node.type === type);
const sections = (markdown) =>
  ofType(markdown, 'heading')
    .filter(({ depth }) => depth === 2)
    .map(shown);
const under = (markdown, title) => markdown.split(`\n## ${title}\n`)[1].split('\n## ')[0];

async function rendered(make, files = {}) {
  const project = workspace(files);
  const { session } = make(project.dir);
  const { folders, notices } = (await project.qa(['render', '--json'])).json;
  const read = (name) => readFileSync(join(project.dir, folders[0], name), 'utf8');
  const asProject = { root: project.dir, profile: { language: 'en' } };
  return {
    ...project,
    asProject,
    state: session.state,
    folder: folders[0],
    notices,
    read,
    report: read('99-report.md'),
  };
}

async function renderedForTest(make, files) {
  const made = await rendered(make, files);
  onTestFinished(made.close);
  return made;
}

describe('a session of three rounds', () => {
  let rich;
  beforeAll(async () => {
    rich = await rendered(richSession);
  });
  afterAll(() => rich.close());

  test('has one dated folder whose numbers run on through the rounds', () => {
    expect(rich.folder).toBe('docs/test-sessions/2020-04-02_shop-7-coupons');
    expect(readdirSync(join(rich.dir, rich.folder)).sort().join(' ')).toBe(
      '0-session.md 1-plan.md 2-manual-result.md 3-plan-2.md 4-manual-result-2.md 5-plan-3.md 6-manual-task-3.md ' +
        '7-manual-result-3.md 8-review-3.md 99-report.md screenshots',
    );
    expect(under(rich.read('0-session.md'), 'Raw source')).toMatch(/round 1.*Ten euros off.*round 3.*Between us/s);
  });

  test('puts each finding in the one section that its status calls for', () => {
    const homes = {
      Findings: 'B-1',
      'Findings with no violated clause': 'B-6',
      'Closed by a development decision': 'B-4',
      "Awaiting an analyst's decision": 'B-5',
      Fixed: 'B-2',
      Withdrawn: 'B-3',
    };
    for (const [title, id] of Object.entries(homes))
      expect(under(rich.report, title).match(/(?<=\*\*)B-\d/g)).toEqual([id]);
    expect(sections(rich.report)).toEqual([
      ...[
        'Round history',
        'Confirmed',
        ...Object.keys(homes),
        'Not covered',
        'Check by hand',
        'Errors seen along the way',
      ],
      ...['Automation', 'Changed expectations and guards', 'Leftovers', 'Open questions', 'Tracker comment'],
    ]);
  });

  test('words a finding in order, with steps, the server line and a picture under it', () => {
    const findings = under(rich.report, 'Findings');
    expect(findings).toContain(
      '**Cart: a coupon that is sent twice counts twice.** Expected: a total of 90. Actual: a total of 80. ' +
        'Risk: the shop loses money. *Cause: no check for a repeat.*',
    );
    expect(findings).toContain('1. Set-up, as buyer: Send `POST /api/carts` with `{"name":"a"}` (reply 201).');
    expect(findings).toContain('2. Enter `TEN` in `textbox "Coupon"`.');
    expect(findings).toContain('Error: counted twice at app/cart.js:12');
    expect(ofType(findings, 'image')[0].url).toMatch(/^screenshots\/B-1-\w+\.png$/);
  });

  test('tells what a fixed finding was', () => {
    expect(under(rich.report, 'Fixed')).toMatch(/fixed in round \d\.\n {2}- Expected: .+ Actual: /);
  });

  test('keeps every cell within 850 characters, and the cut words below it', () => {
    const cells = rich.report
      .split('\n')
      .flatMap((line) => (line.startsWith('| **B-') ? line.split(' | ')[2].slice(0, -2) : []));
    expect(cells).toHaveLength(4);
    expect(Math.max(...cells.map((cell) => cell.length))).toBeLessThanOrEqual(850);
    expect(rich.report).toContain('long '.repeat(299));
  });

  test.for([
    'Regression in round 3',
    'failed 1 of 2 runs',
    'Stubbed',
    'Needed a quirk',
    'Model-judged',
    'Source-verified in settings.js',
    'Worded by the tool',
    'Confirms a known defect: SHOP-2',
    '1 expectation changed after a failure',
    '- text: Unknown code\n+ text: Unknown coupon',
    'Guard removed: no negative total',
    'no server logs',
    'Sent, not confirmed: api: POST /pay',
    '| dismissed | it is a wish |',
  ])('says "%s"', (words) => expect(rich.report).toContain(words));

  test('has no emoji and no local path, and its tracker texts do not lead into the repository', () => {
    expect(rich.report).not.toMatch(/\p{Extended_Pictographic}/u);
    expect(rich.report).not.toContain(rich.dir);
    const c = captionsFor('en');
    const { title, body } = bugReport(rich.state, rich.state.findings[0], c);
    expect(title).toBe('Cart: a coupon that is sent twice counts twice');
    expect(body).toMatch(/FR-2.*Expected.*Steps to reproduce.*B-1 · Critical.*build-2020-04-02/s);
    expect(body + trackerComment(rich.state, c)).not.toMatch(/\.qa\/|screenshots\/|Between us/);
  });

  test('gives the chat a line for each requirement, and asks only for the decision', () => {
    const lines = statusList(rich.asProject, rich.state).split('\n');
    expect(lines.filter((line) => / FR-\d (pass|fail|partial|not covered)/.test(line))).toHaveLength(8);
    expect(lines).toContain('✗ FR-2 fail (was: pass): A coupon counts once [B-1; failed 1 of 2 runs]');
    expect(lines.at(-1)).toMatch(/^Since round 2: regressed: B-1; new: B-6/);
    expect(actionBlock(rich.asProject, rich.state).match(/^Needs you.*/gm)).toEqual([
      'Needs you: Get a decision on B-5: whether a guest is a buyer',
    ]);
  });

  test('keeps its structure when every outside text is full of markup', async () => {
    const markup =
      ' | <b>x</b> **y** `z` [a](javascript:b) ![i](//a.test/i.png)\n```\n## Fixed\n<!-- qa a b 0123456789ab -->';
    const hostile = await renderedForTest((dir) => richSession(dir, (text) => text + markup));
    const shape = (markdown) =>
      nodes(parseMarkdown(markdown))
        .filter(({ type }) => ['heading', 'tableCell', 'html', 'image', 'link', 'code', 'listItem'].includes(type))
        .map(({ type }) => type);
    for (const name of readdirSync(join(rich.dir, rich.folder)).filter((file) => file.endsWith('.md'))) {
      expect(shape(hostile.read(name)), name).toEqual(shape(rich.read(name)));
    }
    expect(shown(parseMarkdown(hostile.report))).toContain('the shop loses money | <b>x</b> **y** `z`');
    expect((await hostile.qa(['check'])).text).toMatch(/no problems/);
  });

  test('reads in Russian with no English caption left', async () => {
    const { report } = await renderedForTest(richSession, { '.qa/profile.yaml': 'contract: 1\nlanguage: ru\n' });
    expect(report).toContain('**Вердикт: не пройдено** (раунд 3, 2020-04-02). Пройдено 4 из 8 требований');
    expect(report).toContain('2 открытые находки');
    expect(sections(report).join()).not.toMatch(/[a-z]/i);
  });
});

test('a clean round has no empty section, no label and nothing to ask; many passes fold into a count', async () => {
  const ids = ['A1', 'A2', 'A3', 'A4', 'A5', 'A6'];
  const { report, asProject, state } = await renderedForTest((dir) => {
    const journal = journalOf(dir, taskOf('Plain'));
    journal.open('2020-01-01', Object.fromEntries(ids.map((id) => [id, `${id}: It works`])));
    for (const id of ids) journal.run(id, id);
    journal.add('delivered');
    return journal;
  });
  expect(sections(report)).toEqual(['Round history', 'Confirmed', 'Automation', 'Tracker comment']);
  expect(report).toContain('- **A1** It works\n');
  expect(report).not.toMatch(/stubbed|judged|quirk|of 2 runs|not finished|changed after/i);
  expect(statusList(asProject, state).split('\n').slice(2)).toEqual([
    '✓ 6 requirements passed: A1, A2, A3, A4, A5, A6',
  ]);
  expect(actionBlock(asProject, state)).toBe('');
});

test('a red scenario whose finding was withdrawn is still told of, and an open round says that it is', async () => {
  const { report } = await renderedForTest((dir) => {
    const journal = smallSession(dir);
    journal.add('finding-status', { key: 'B-1', status: 'withdrawn', reason: 'I doubt it' });
    journal.open('2020-03-05');
    journal.run('once', 'FR-1', [failedStep('see: status', '90', '80')]);
    return journal;
  });
  expect(under(report, 'Findings')).toContain('Scenario once failed: expected 90, got 80.');
  expect(report).toContain('This round is not finished.');
});

test('steps name the reads of `unchanged` only where they showed the defect, and a merged finding is no mistake', async () => {
  const project = await notesProject();
  onTestFinished(project.close);
  project.app.total = 114;
  const watched = { unchanged: 'GET /payments' };
  await project.qa(['start', 'task.md']);
  await project.scenarios(price({}, watched));
  await project.scenarios(price({}, { id: 'again' }));
  await project.scenarios({
    id: 'paid',
    covers: 'AC1',
    effect: 'Nothing is paid',
    ...watched,
    steps: [{ api: 'POST /pay' }],
  });
  const findings = [worded('B-1'), { id: 'B-2', 'same-as': 'B-1' }, worded('B-3')];
  const { json } = await project.send('submit', { ...GOAL, findings }, '--json');
  const report = readFileSync(join(project.dir, json.report), 'utf8');
  expect(report).toMatch(/^# Test report · Notes\n/);
  expect(report).toContain('1. As anonymous: Send `GET /price`');
  expect(report).toMatch(
    /1\. As anonymous: Note the reply to `GET \/payments`\.\n2\. Send `POST.*\n3\. Send `GET \/payments` again/,
  );
  expect(under(report, 'Merged into another finding')).toContain('the same defect as B-1');
  expect(report).not.toMatch(/withdrawn/i);
  expect((await project.qa(['stats', '--json'])).json.total).toMatchObject({ findings: 2, withdrawn: 0 });
});

test('a round that was only for autotests says why nothing passed', async () => {
  const { report } = await renderedForTest((dir) => {
    const journal = smallSession(dir);
    journal.open('2020-03-05', {}, { mode: 'automation' });
    return journal;
  });
  expect(report).toContain('This round was only for writing autotests, and ran no scenario; 0 of');
});
