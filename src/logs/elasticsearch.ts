import * as z from 'zod';
import { type Access, connect } from '../profile/connect.ts';
import type { LogSettings } from '../profile/sections/logs.ts';
import { basicAuth } from '../support/service/client.ts';
import { ServiceError } from '../support/service/error.ts';
import { type LogSource, SKEW_MS } from './source.ts';

/** The most hits that one search may give, unless the index was set up otherwise. */
const WINDOW = 10_000;

const replyShape = z.object({
  timed_out: z.boolean(),
  _shards: z.object({ failed: z.number() }),
  hits: z.object({ hits: z.array(z.object({ _source: z.record(z.string(), z.unknown()) })) }),
});

/** Elasticsearch and OpenSearch. A line is the whole document as JSON, since its level and error are fields. */
export function elasticsearch(settings: LogSettings<'elasticsearch' | 'opensearch'>, access: Access): LogSource {
  const { user, field, time, kind } = settings;
  const name = kind === 'opensearch' ? 'OpenSearch' : 'Elasticsearch';
  const scheme = kind === 'opensearch' ? 'Bearer' : 'ApiKey';
  const api = connect(settings, access, {
    name,
    section: 'logs',
    url: settings.url,
    authorize: (token) => ({ authorization: user ? basicAuth(user, token) : `${scheme} ${token}` }),
  });
  const search = async (filters: object[], since: Date, size: number): Promise<string[]> => {
    const recent = { range: { [time]: { gte: since.getTime() - SKEW_MS, format: 'epoch_millis' } } };
    const reply = await api.read(`/${encodeURIComponent(settings.index)}/_search?allow_no_indices=false`, replyShape, {
      size,
      query: { bool: { filter: [...filters, recent] } },
      sort: [{ [time]: { order: 'asc', unmapped_type: 'date' } }],
    });
    const { hits } = reply.hits;
    if (reply.timed_out || reply._shards.failed > 0 || hits.length === WINDOW) {
      throw new ServiceError(
        'unavailable',
        `${name} gave only part of the lines.`,
        'Try again, or narrow `logs.index`.',
      );
    }
    return hits.map((hit) => JSON.stringify(hit._source));
  };

  return {
    lines(traceId, since) {
      const anywhere = { multi_match: { query: traceId, type: 'phrase', lenient: true } };
      return search([field ? { match_phrase: { [field]: traceId } } : anywhere], since, WINDOW);
    },
    alive: async (since) => (await search([], since, 1)).length > 0,
  };
}
