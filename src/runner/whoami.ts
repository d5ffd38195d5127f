import type { Outcome } from '../model/results.ts';
import type { Actor } from '../scenario/scenario.ts';
import { scopeFor } from '../scenario/variables.ts';
import type { Json } from '../support/json.ts';
import type { RunOptions } from './options.ts';
import { blockedReport } from './perform.ts';
import { Stage } from './stage.ts';

/** Logs each actor in and asks its `whoami`, as a preflight does. */
export function checkActors(
  actors: Record<string, Actor>,
  options: RunOptions,
  vars: Record<string, Json> = {},
): Promise<{ actor: string; outcome: Outcome; reason: string }[]> {
  const stage = new Stage({ options, actors, scope: scopeFor(vars, options.secrets), name: 'preflight' });
  return Promise.all(
    Object.keys(actors).map(async (actor) => {
      try {
        await stage.seat(actor);
        return { actor, outcome: 'pass', reason: '' };
      } catch (error) {
        return { actor, outcome: 'blocked', reason: blockedReport(error, stage).reason };
      }
    }),
  );
}
