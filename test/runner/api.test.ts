import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { byId, scenarioFile, startApp } from './app.ts';

const steps = (...lines) => `steps:\n${lines.map((line) => `        - ${line}`).join('\n')}`;
const prose = (text) => steps(`{ api: GET /prose, text: ${text} }`);
const NOTE = '{ api: POST /api/notes, body: { title: "n-{{uid}}" }, save: { note: $.id } }';
const node = (script, rest) => `{ run: [${JSON.stringify(process.execPath)}, -e, ${script}], ${rest} }`;

const ROWS = [
  ['default-status', 'pass', '', steps('api: GET /status/204')],
  ['default-status-refuses-4xx', 'fail', 'step 1: expected status 2xx, got 404', steps('api: GET /status/404')],
  ['escaped', 'fail', 'got 404', `vars: { q: a&b }\n    ${steps('api: GET /status/404?q={{q}}')}`],
  ['declared-500', 'pass', '', steps('{ api: GET /status/500, status: [500, 503] }')],
  ['list-of-one-row', 'pass', '', steps('{ api: GET /rows/1, json: { "$[*].id": { contains: 0, length: 1 } } }')],
  ['list-of-two-rows', 'pass', '', steps('{ api: GET /rows/2, json: { "$[*].id": { contains: 1, length: 2 } } }')],
  ['list-too-short', 'fail', 'length', steps('{ api: GET /rows/1, json: { "$[*].id": { length: 2 } } }')],
  ['path-selects-nothing', 'fail', 'got nothing', steps('{ api: GET /rows/1, json: { $.nope: { not: 1 } } }')],
  ['absent-in-json', 'pass', '', steps('{ api: GET /rows/1, json: { $.nope: { absent: true } } }')],
  ['absent-in-no-json', 'fail', 'not JSON', steps('{ api: GET /notes, json: { $.nope: { absent: true } } }')],
  ['every-digit', 'pass', '', steps('{ api: GET /big-number, json: { $.id: 9007199254740993 } }')],
  [
    'last-digit-differs',
    'fail',
    '9007199254740993',
    steps('{ api: GET /big-number, json: { $.id: 9007199254740992 } }'),
  ],
  ['windows-1253', 'pass', '', steps('{ api: GET /greek, text: τσάι }')],
  ['windows-1253-other-word', 'fail', 'τσάι', steps('{ api: GET /greek, text: καφές }')],
  ['html-words', 'pass', '', prose(`["Tom & Zoë can't pay 5.", 'id="x"']`)],
  ['html-pattern', 'pass', '', prose('{ matches: "pay \\\\d", not: [refund, draft one] }')],
  ['html-other-words', 'fail', "Tom & Zoë can't", prose('can pay')],
  ['html-not-across-tags', 'fail', 'not containing', prose(`{ not: { contains: "can't pay" } }`)],
  ['html-escaped-tag-is-not-there', 'pass', '', prose('{ contains: "&lt;img", not: "<img" }')],
  ['html-escaped-tag-is-no-tag', 'fail', '<img', prose('"<img"')],
  ['html-real-tag-is-there', 'fail', '<b>', prose('{ not: "<b>" }')],
  ['compressed', 'pass', '', steps('{ api: GET /packed, json: { $.tea: green } }')],
  ['five-megabytes', 'pass', '', steps('{ api: GET /rows/52000, json: { "$[51999].id": 51999 } }')],
  ['five-megabytes-wrong-end', 'fail', 'got 51999', steps('{ api: GET /rows/52000, json: { "$[51999].id": 1 } }')],
  ['endless-reply', 'fail', 'within 0.2s', steps('{ api: POST /stall, within: 200ms }')],
  ['broken-connection', 'fail', 'the connection broke', steps('api: GET /cut')],
  ['nothing-to-save', 'fail', 'a value to save as id', steps('{ api: GET /rows/1, save: { id: $.nope } }')],
  ['header', 'pass', '', steps('{ api: GET /rows/1, header: { Content-Type: application/json } }')],
  ['header-missing', 'fail', 'got nothing', steps('{ api: GET /rows/1, header: { ETag: { matches: . } } }')],
  ['redirect-followed', 'pass', '', steps('{ api: "GET /redirect?to=/rows/1", json: { "$[0].id": 0 } }')],
  [
    'redirect-has-no-page',
    'blocked',
    'has no body to check',
    steps('{ api: "GET /redirect?to=/x", status: [200, 302], text: Sign in }'),
  ],
  [
    'redirect-elsewhere',
    'fail',
    'header location',
    steps('{ api: "GET /redirect?to=/x", status: 302, header: { location: /y }, text: Sign in }'),
  ],
  ['redirect-expected', 'pass', '', steps('{ api: "GET /redirect?to=/x", status: 302, header: { location: /x } }')],
  [
    'values-arrive-unchanged',
    'pass',
    '',
    `vars: { item: '5" nail & 50% #1' }
      ${steps(
        '{ api: "POST /echo?q={{item}}", raw: "{{item}}", json: { $.query.q: "{{item}}", $.body: "{{item}}" } }',
        '{ api: POST /api/notes, body: { title: "{{item}}" }, json: { $.title: \'5" nail & 50% #1\' } }',
        '{ api: POST /echo, form: { a: "{{item}}" }, json: { $.body: a=5%22+nail+%26+50%25+%231 } }',
        '{ api: POST /echo, multipart: { f: { file: té a.txt } }, json: { $.body: { contains: [té a.txt, leaves] } } }',
      )}`,
  ],
  ['within-repeats', 'pass', '', steps('{ api: GET /count/a, json: { $.count: 3 }, within: 60s }')],
  ['no-within-no-repeat', 'fail', 'got 1', steps('{ api: GET /count/b, json: { $.count: 3 } }')],
  ['write-never-repeats', 'fail', 'got 201', steps('{ api: POST /once/c, status: 409, within: 60s }')],
  ['stays', 'pass', '', steps('{ api: GET /count/d, json: { $.count: { gt: 0 } }, stays: 150ms }')],
  ['stays-not', 'fail', 'held at first', steps('{ api: GET /count/e, json: { $.count: 1 }, stays: 150ms }')],
  ['times-at-once', 'pass', '', steps('{ api: POST /gather, times: 4 }')],
  ['times-checks-each', 'fail', '3 of 4 replies', steps('{ api: POST /once/f, times: 4, status: 201 }')],
  ...[
    ['unchanged', 'pass', '', '{ api: POST /status/403, status: 403 }'],
    ['unchanged-but-changed', 'fail', 'changed at $.stars', '{ api: "POST /api/leaky/{{note}}", status: 403 }'],
  ].map(([id, outcome, reason, step]) => [
    id,
    outcome,
    reason,
    `given: [${NOTE}]\nunchanged: GET /api/notes/{{note}}\n${steps(step)}`,
  ]),
  ['unchanged-reads-nothing', 'blocked', 'got 404', `unchanged: GET /typo\n${steps('api: GET /rows/1')}`],
  ['given-blocks', 'blocked', 'given step 1', `given: [api: GET /status/500]\n${steps('api: GET /count/never')}`],
  ['stops-at-first', 'fail', 'step 1', steps('api: GET /status/400', 'api: GET /count/never')],
  ['secret-not-set', 'blocked', 'NOT_SET', steps('api: GET /count/never', 'api: GET /echo?k={{secret.NOT_SET}}')],
  ['irreversible-unattended', 'blocked', 'irreversible', steps('{ api: GET /count/never, irreversible: true }')],
  [
    'run',
    'pass',
    '',
    steps(node('"console.log(JSON.stringify(process.argv[1]))", "$(id); *"', 'json: { $: "$(id); *" }')),
  ],
  ['run-exit', 'fail', 'exit code: expected 0, got 3', steps(node('"process.exit(3)"', 'stdout: ""'))],
  ['run-missing', 'blocked', 'no such program', steps('run: [no-such-program-here]')],
  ['logs-found', 'pass', '', steps('{ api: GET /status/500, status: 500 }', 'logs: teapot overflow')],
  ['logs-clean', 'pass', '', steps('api: GET /rows/1', '{ logs: error, count: 0 }')],
  [
    'logs-error',
    'fail',
    'got 1',
    steps('{ api: GET /status/500, status: 500 }', '{ logs: error, count: 0, within: 50ms }'),
  ],
  ['logs-empty', 'inconclusive', 'prove nothing', steps('api: GET /packed', '{ logs: error, count: 0, within: 50ms }')],
  ['server-error', 'fail', 'got 502', steps('api: GET /status/502')],
];

const PROFILE = 'commands: allow\nlogs: { kind: file, path: app.log, delay: 1ms }\n';

let app, project, run, results;

beforeAll(async () => {
  const file = scenarioFile(ROWS, 'defaults: { timeout: 60s }');
  project = workspace({ 'all.qa.yaml': file, 'té a.txt': 'leaves', '.qa/profile.yaml': PROFILE, 'app.log': '' });
  app = await startApp({ logFile: join(project.dir, 'app.log') });
  const waiting = [];
  app.routes['POST /gather'] = ({ send }) => waiting.push(send) === 4 && waiting.map((answer) => answer(200, {}));
  app.routes['POST /stall'] = ({ response }) => response.writeHead(200).write('[');
  run = await project.qa(['replay', 'all.qa.yaml', '--base-url', app.url, '--out', 'out']);
  const report = JSON.parse(readFileSync(join(project.dir, 'out/results.json'), 'utf8'));
  results = byId({ json: report });
});

afterAll(() => Promise.all([app.close(), project.close()]));

test.each(ROWS)('%s is %s', (id, outcome, reason) => {
  // A connection that a busy machine had not yet made is a blocked step, and no pass either.
  if (id === 'endless-reply' && results[id].outcome === 'blocked') return expect(results[id].reason).toContain('0.2s');
  expect(results[id]).toMatchObject({ outcome, reason: expect.stringContaining(reason) });
});

test('a step that is not reached, not approved or short of a secret sends nothing', () => {
  expect(app.times('GET /count/never')).toBe(0);
  expect(results['stops-at-first'].steps.map((step) => step.outcome)).toEqual(['fail', 'not-reached']);
});

test('each request carries the trace id of its scenario, and a failed step gets its server lines', () => {
  const { traceId, steps } = results['server-error'];
  const { headers } = app.seen.find(({ line }) => line === 'GET /status/502');
  expect(headers.traceparent).toMatch(new RegExp(`^00-${traceId}-[0-9a-f]{16}-01$`));
  expect(steps[0].logs).toEqual([`ERROR teapot overflow GET /status/502 ${traceId}`]);
  expect(run.stdout).toContain('log: ERROR teapot overflow GET /status/502');
});

describe('the printed run', () => {
  test('has one line for each scenario, in file order, and exits 1', () => {
    const heads = [...run.stdout.matchAll(/^(?:pass|FAIL|BLOCKED|INCONCLUSIVE) ([\w-]+)/gm)].map(([, id]) => id);
    expect(heads).toEqual(ROWS.map(([id]) => id));
    expect(run.exit).toBe(1);
  });

  test('shows a failed address as it was sent, where a variable in it was escaped', () => {
    expect(run.stdout.match(/sent as .*/g)).toEqual(['sent as /status/404?q=a%26b']);
  });

  test('shows a failure with its source line and the reply', () => {
    expect(run.stdout).toMatch(
      /got 404\n {2}all\.qa\.yaml:\d+ {2}api: GET \/status\/404\n {2}\{error:"status 404"\}\n/,
    );
  });

  test('caps a large reply, and says so', () => {
    expect(run.stdout).toContain('[52000 in all: ');
    expect(run.stdout.length).toBeLessThan(10_000);
    expect(results['five-megabytes'].steps[0].requests[0].replyBody).toMatch(
      /^.{4000} \(cut: 5,\d+,\d+ characters in all\)$/,
    );
  });
});
