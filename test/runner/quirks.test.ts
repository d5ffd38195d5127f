import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { byId, startApp } from './app.ts';

const QUIRKS = `
- { kind: retry, on: GET /flaky/known, status: 503, times: 2, why: it warms up }
- { kind: timing, on: GET /slow, within: 60s, why: the export is slow }
- { kind: auth, headers: { X-Gate: "{{secret.GATE}}" }, why: staging has a gate }
- { kind: noise, text: chat widget is offline, why: not ours }
`;

const SCENARIOS = `defaults: { timeout: 60s }
scenarios:
  - { id: retried, steps: [api: GET /flaky/known] }
  - { id: not-retried, steps: [api: GET /flaky/other] }
  - { id: slow, timeout: 1ms, steps: [api: GET /slow] }
  - { id: plain, steps: [api: GET /rows/1, open: /noisy, see: heading "Noisy"] }
`;

test('a quirk applies only where it says, and a pass that needed one says so', async () => {
  const app = await startApp();
  app.routes['GET /slow'] = ({ send }) => void setTimeout(() => send(200, {}), 20);
  // More noise than a step keeps observations, so that it must not take the place of the real error.
  const noise = 'console.error("chat widget is offline");'.repeat(60);
  app.routes['GET /noisy'] = ({ html }) =>
    html(`<script>${noise} console.error("cart is null")</script><h1>Noisy</h1>`);
  const project = workspace({ '.qa/quirks.yaml': QUIRKS, 's.qa.yaml': SCENARIOS }, { env: { GATE: 'open-sesame-77' } });
  const run = await project.qa(['replay', 's.qa.yaml', '--base-url', app.url, '--json']);
  await Promise.all([app.close(), project.close()]);

  expect(run.json.results.map(({ id, outcome, labels }) => [id, outcome, ...labels])).toEqual([
    ['retried', 'pass', 'quirk'],
    ['not-retried', 'fail'],
    ['slow', 'pass', 'quirk'],
    ['plain', 'pass'],
  ]);
  const seen = byId(run).plain.steps.flatMap((step) => step.observations);
  expect(seen).toEqual([{ kind: 'console-error', text: expect.stringContaining('cart is null') }]);
  expect(new Set(app.seen.map(({ headers }) => headers['x-gate']))).toEqual(new Set(['open-sesame-77']));
  expect(run.text).not.toContain('open-sesame');
});
