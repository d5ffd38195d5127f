import { randomBytes } from 'node:crypto';
import type { ScenarioResult } from '../../model/results.ts';
import { probe } from '../../runner/http/probe.ts';
import type { Turn } from '../part.ts';

// A single-page application answers 200 at any path, so there that status shows nothing.

/** Whether all that a pass checked is that pages answered 200. */
function onlySaw200({ outcome, steps }: ScenarioResult): boolean {
  const own = steps.filter(({ phase }) => phase === 'steps');
  return (
    outcome === 'pass' &&
    own.every(({ kind, checks, requests }) => {
      const last = requests.at(-1);
      const page =
        kind === 'open' ||
        (kind === 'api' && last?.method === 'GET' && last.replyHeaders?.['content-type']?.includes('html'));
      return page && checks.every(({ what, actual }) => what === 'status' && actual === '200');
    })
  );
}

/** A nonsense path that also answers 200. It is tried only if one of the results rests on that status. */
export async function fallbackPage({ session }: Turn, results: ScenarioResult[]): Promise<string | undefined> {
  if (!results.some(onlySaw200)) return undefined;
  const path = `/no-such-page-${randomBytes(4).toString('hex')}`;
  const reply = await probe(session.state.round.environment, `GET ${path}`);
  return 'status' in reply && reply.status === 200 ? path : undefined;
}

/** The result, unless it shows no more than the nonsense path does. */
export const beyond = (fallback: string | undefined, result: ScenarioResult): ScenarioResult =>
  fallback && onlySaw200(result)
    ? { ...result, outcome: 'inconclusive', reason: `${fallback} answers 200 too: check something on the page` }
    : result;
