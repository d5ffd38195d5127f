import { chownSync, cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createShop } from '../../../examples/shop/app/shop.mjs';
import { logReaderFor } from '../../../src/logs/index.ts';
import { probeLogs } from '../../../src/logs/probe.ts';
import { checkoutRound } from '../../services/planted-error.ts';
import { CALLER, projectWith } from '../../services/stand-ins/service.ts';
import { freePort, fromConda, startProgram } from '../../support/programs.ts';
import { SHOP_ENV } from '../../support/shop.ts';

const NOBODY = 65534;
const dir = mkdtempSync(join(tmpdir(), 'qa-opensearch-'));
const stops = [];
let url = '';

const source = (more = {}) => ({
  kind: 'opensearch',
  url,
  index: 'shop-*',
  time: 'time',
  delay: '1ms',
  timeout: '2m',
  ...more,
});

async function store(records) {
  const body = records.map((record) => `{"index":{}}\n${JSON.stringify(record)}\n`).join('');
  const headers = { 'content-type': 'application/x-ndjson' };
  const reply = await fetch(`${url}/shop-1/_bulk?refresh=true`, { method: 'POST', headers, body });
  expect(await reply.json()).toMatchObject({ errors: false });
}

beforeAll(async () => {
  const installed = await fromConda('opensearch=3.5.0');
  const home = join(installed, 'libexec/opensearch');
  // The package leaves out this empty folder, which the server reads.
  mkdirSync(join(home, 'plugins'), { recursive: true });
  cpSync(join(home, 'config'), join(dir, 'config'), { recursive: true });
  // OpenSearch refuses to run as root.
  const root = process.getuid() === 0;
  if (root)
    for (const name of ['', ...readdirSync(dir, { recursive: true })]) chownSync(join(dir, name), NOBODY, NOBODY);
  const port = await freePort();
  url = `http://127.0.0.1:${port}`;
  const settings = {
    'discovery.type': 'single-node',
    'network.host': '127.0.0.1',
    'http.port': port,
    'transport.port': 0,
    'path.data': join(dir, 'data'),
    'path.logs': join(dir, 'logs'),
    'cluster.routing.allocation.disk.threshold_enabled': false,
  };
  const env = {
    PATH: '/usr/bin:/bin',
    OPENSEARCH_JAVA_HOME: join(installed, 'lib/jvm'),
    OPENSEARCH_PATH_CONF: join(dir, 'config'),
    OPENSEARCH_TMPDIR: dir,
    OPENSEARCH_JAVA_OPTS: '-Xms384m -Xmx384m -XX:TieredStopAtLevel=1',
  };
  const options = join(dir, 'config/jvm.options');
  writeFileSync(options, readFileSync(options, 'utf8').replace(/^.*-Xlog.*$/gm, ''));
  const args = Object.entries(settings).map(([name, value]) => `-E${name}=${value}`);
  const user = root && { uid: NOBODY, gid: NOBODY };
  stops.push(
    await startProgram(join(home, 'bin/opensearch'), args, `${url}/_cluster/health`, { cwd: dir, env, ...user }),
  );
});

afterAll(async () => {
  await Promise.all(stops.map((stop) => stop()));
  rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
});

test("the shop's 500 reaches the report with its line from OpenSearch", async () => {
  // Each reply waits until its lines are searchable, so that no delay has to be guessed.
  const records = [];
  const shop = createShop({ build: 'buggy', password: SHOP_ENV.SHOP_PASSWORD, log: (record) => records.push(record) });
  let shipped = Promise.resolve();
  shop.prependListener('request', (_, response) => {
    const end = response.end.bind(response);
    response.end = (body) => {
      shipped = shipped
        .then(() => (records.length > 0 ? store(records.splice(0)) : undefined))
        .then(() => void end(body));
    };
  });
  await store([{ time: new Date().toISOString(), level: 'info', trace_id: '', message: 'started' }]);
  await new Promise((resolve) => shop.listen(0, '127.0.0.1', resolve));
  stops.push(() => shop.close().closeAllConnections());
  const { report, outcomes } = await checkoutRound(`http://127.0.0.1:${shop.address().port}`, source());
  expect(outcomes).toEqual({ 'empty-cart': 'fail', quiet: 'pass' });
  expect(report).toMatch(/"level":"error".*TypeError/);
});

test('a trace is read whole and in order, by its field or anywhere; a wrong index or time field is told', async () => {
  const [traceId, since] = ['c3'.repeat(16), new Date()];
  const messages = Array.from({ length: 250 }, (_, index) => `line ${index}`);
  const records = messages.map((message, index) => ({
    time: new Date(+since + index).toISOString(),
    trace_id: traceId,
    message,
  }));
  await store(records.toReversed());
  for (const logs of [source(), source({ field: 'trace_id' })]) {
    const lines = await logReaderFor(projectWith({ logs }), CALLER)({ traceId, since });
    expect(lines.map((line) => JSON.parse(line).message)).toEqual(messages);
  }
  const probe = (more) => probeLogs(projectWith({ logs: source(more) }), CALLER);
  await expect(probe({})).resolves.toContain('opensearch');
  await expect(probe({ index: 'other-*' })).rejects.toMatchObject({ code: 'service-not-found' });
  await expect(probe({ time: '@timestamp' })).rejects.toMatchObject({ code: 'empty-log' });
});
