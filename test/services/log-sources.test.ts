import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { logReaderFor } from '../../src/logs/index.ts';
import { probeLogs } from '../../src/logs/probe.ts';
import { CALLER, projectWith, refusal, standIn, TOKEN } from './stand-ins/service.ts';

const [TRACE, OTHER] = ['a1'.repeat(16), 'b2'.repeat(16)];
const root = mkdtempSync(join(tmpdir(), 'qa-logs-'));
const servers = [];
afterAll(async () => {
  rmSync(root, { recursive: true });
  await Promise.all(servers.map((server) => server.close()));
});

const read = (logs) =>
  logReaderFor(
    projectWith({ logs: { ...logs, delay: '1ms' } }, { root }),
    CALLER,
  )({ traceId: TRACE, since: new Date() });
const probe = (logs) => probeLogs(projectWith({ logs }, { root }), CALLER);

async function server(settings, answer) {
  servers.push(await standIn(answer));
  return { ...settings, url: servers.at(-1).url, token: 'LOGS_TOKEN', timeout: '2m' };
}

function file(lines) {
  writeFileSync(join(root, 'app.log'), lines.join('\r\n'));
  return { kind: 'file', path: 'app.log' };
}

const printing = (script) => ({ kind: 'command', command: [process.execPath, '-e', script], timeout: '2m' });

const SOURCES = {
  file,
  command: (lines) => file(lines) && printing('fs.createReadStream("app.log").pipe(process.stderr)'),
  // Two streams, three entries to a nanosecond, and the defaults of `query_range`: 100 lines, the newest first.
  loki(lines) {
    const first = BigInt(Date.now()) * 1_000_000n;
    const entries = lines.map((line, index) => ({ line, time: first + BigInt(Math.floor(index / 3)) }));
    return server({ kind: 'loki', selector: '{app="shop"}', tenant: 'team' }, ({ path, query, headers }) => {
      if (path !== '/loki/api/v1/query_range' || headers['x-scope-orgid'] !== 'team') return undefined;
      if (headers.authorization !== `Bearer ${TOKEN}`) return refusal(401, {});
      const wanted = /\|= "(\w+)"/.exec(query.query)?.[1] ?? '';
      const found = entries.filter(
        ({ line, time }) => line.includes(wanted) && time >= BigInt(query.start) && time < BigInt(query.end),
      );
      const page = (query.direction === 'forward' ? found : found.toReversed()).slice(0, Number(query.limit ?? 100));
      const result = [1n, 0n].map((pod) => ({
        stream: { app: 'shop', pod: String(pod) },
        values: page.filter(({ time }) => time % 2n === pod).map(({ time, line }) => [String(time), line]),
      }));
      return { json: { status: 'success', data: { resultType: 'streams', result } } };
    });
  },
  elasticsearch: (lines) =>
    server({ kind: 'elasticsearch', index: 'logs-*' }, ({ path, body, headers }) => {
      if (path !== '/logs-*/_search' || headers.authorization !== `ApiKey ${TOKEN}`) return undefined;
      const wanted = body.query.bool.filter[0].multi_match?.query ?? '';
      const found = lines.filter((line) => line.includes(wanted)).slice(0, body.size ?? 10);
      const hits = found.map((message) => ({ _source: { message } }));
      return { json: { timed_out: false, _shards: { failed: 0 }, hits: { hits } } };
    }),
};

describe.each(Object.entries(SOURCES))('%s', (kind, sourceOf) => {
  test('every line of the trace comes, in order, and no line of another', async () => {
    const lines = Array.from({ length: 4600 }, (_, index) => `${index % 2 ? OTHER : TRACE} line ${index}`);
    const found = await read(await sourceOf(lines));
    const texts = kind === 'elasticsearch' ? found.map((line) => JSON.parse(line).message) : found;
    expect(texts).toEqual(lines.filter((line) => line.includes(TRACE)));
  });

  test('the probe tells a log with lines from an empty one', async () => {
    await expect(probe(await sourceOf([`${OTHER} started`]))).resolves.toContain(kind);
    await expect(probe(await sourceOf([]))).rejects.toMatchObject({ code: 'empty-log' });
  });
});

test('a stack trace stays with its line', async () => {
  const ours = [`ERROR ${TRACE} failed`, 'java.lang.NullPointerException: cart', '\tat Shop.pay(Shop.java:7)'];
  expect(await read(file([`ERROR ${OTHER} failed`, '  at other', ...ours, 'INFO tick', '  at neither']))).toEqual(ours);
});

test('a source that cannot be read whole is an error, not an empty log', async () => {
  await expect(read({ kind: 'file', path: 'nowhere.log' })).rejects.toThrow('nowhere.log: there is no such file');
  await expect(read(printing('console.error("no such pod"); process.exit(4)'))).rejects.toThrow('4: no such pod');
  await expect(read({ ...(await SOURCES.loki([])), tenant: 'another' })).rejects.toThrow('404');
  const partial = { timed_out: false, _shards: { failed: 1 }, hits: { hits: [] } };
  await expect(read(await server({ kind: 'opensearch', index: 'x' }, () => ({ json: partial })))).rejects.toThrow(
    'only part',
  );
});
