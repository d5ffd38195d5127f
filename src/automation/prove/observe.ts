import { requestMatches } from '../../scenario/request.ts';
import { startProxy } from './proxy.ts';
import type { Subject } from './subjects.ts';

/**
 * Runs a test with nothing broken. `reached` tells whether it made one of the requests under test, or any request where
 * none is known: a test that fails before that says nothing of the feature.
 */
export async function observe<T>(
  baseUrl: string,
  subjects: Subject[],
  test: (baseUrl: string) => Promise<T>,
): Promise<T & { reached: boolean }> {
  const proxy = await startProxy(baseUrl);
  let reached = false;
  proxy.intercept = ({ method, url }, forward) => {
    const request = { method, path: url.slice(proxy.prefix.length) };
    reached ||= subjects.length === 0 || subjects.some(({ pattern }) => requestMatches(pattern, request));
    return forward();
  };
  try {
    return { ...(await test(proxy.url)), reached };
  } finally {
    proxy.close();
  }
}
