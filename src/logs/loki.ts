import * as z from 'zod';
import { type Access, connect } from '../profile/connect.ts';
import type { LogSettings } from '../profile/sections/logs.ts';
import { basicAuth, queryOf } from '../support/service/client.ts';
import { ServiceError } from '../support/service/error.ts';
import { type LogSource, SKEW_MS } from './source.ts';

const PAGE = 1000;

const replyShape = z.object({
  status: z.literal('success'),
  data: z.object({
    resultType: z.literal('streams'),
    result: z.array(
      z.object({
        stream: z.record(z.string(), z.string()),
        values: z.array(z.tuple([z.string().regex(/^\d+$/), z.string()], z.unknown())),
      }),
    ),
  }),
});

const nanoseconds = (ms: number): bigint => BigInt(ms) * 1_000_000n;

export function loki(settings: LogSettings<'loki'>, access: Access): LogSource {
  const { user, tenant, selector, field } = settings;
  const api = connect(settings, access, {
    name: 'Loki',
    section: 'logs',
    url: `${settings.url}/loki/api/v1`,
    headers: tenant ? { 'x-scope-orgid': tenant } : {},
    authorize: (token) => ({ authorization: user ? basicAuth(user, token) : `Bearer ${token}` }),
  });
  /** The entries of all streams from `start` on, in the order of time. */
  const page = async (query: string, start: bigint, limit: number) => {
    const end = nanoseconds(Date.now() + SKEW_MS);
    const range = queryOf({ query, start: String(start), end: String(end), limit, direction: 'forward' });
    const { data } = await api.read(`/query_range?${range}`, replyShape);
    return data.result
      .flatMap(({ stream, values }) =>
        values.map(([time, line]) => ({ time: BigInt(time), line, key: JSON.stringify([stream, time, line]) })),
      )
      .sort((one, other) => Number(one.time - other.time));
  };

  return {
    async lines(traceId, since) {
      const query = field ? `${selector} | ${field}="${traceId}"` : `${selector} |= "${traceId}"`;
      const lines = new Map<string, string>();
      // There is no cursor: each page starts at the last time of the one before, whose entries come again.
      for (let start = nanoseconds(since.getTime() - SKEW_MS); ; ) {
        const entries = await page(query, start, PAGE);
        for (const { key, line } of entries) lines.set(key, line);
        const last = entries[PAGE - 1];
        if (!last) return [...lines.values()];
        if (last.time === start) {
          const message = `Loki: more than ${PAGE} lines of one trace have the same time.`;
          throw new ServiceError('unreadable', message, 'Narrow `logs.selector` in .qa/profile.yaml.');
        }
        start = last.time;
      }
    },
    alive: async (since) => (await page(selector, nanoseconds(since.getTime()), 1)).length > 0,
  };
}
