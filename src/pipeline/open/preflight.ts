import { checkActors } from '../../runner/whoami.ts';
import type { Build, Preflight } from '../../session/events.ts';
import { definitionsOf } from '../execute/definitions.ts';
import { runOptionsOf } from '../execute/run-options.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import type { Application } from './application.ts';

interface Findings {
  application: Application;
  build: Build;
  /** Tries each actor's login even with no agent, whose scenarios would show a bad one anyway. */
  logins?: boolean;
}

/** Records whether the round can test: the application, its build, and who can log in. Gives the lines to print. */
export async function preflight(turn: Turn, { application, build, logins }: Findings): Promise<string[]> {
  const { state } = turn.session;
  const { round } = state;
  const { reachable, started, problem } = application;
  const tried = reachable && (logins || round.agent !== 'none');
  const definitions = definitionsOf(turn.project, state);
  const unattended = Object.entries(definitions.actors).filter(([, { handover }]) => !handover);
  const results = tried ? await checkActors(Object.fromEntries(unattended), runOptionsOf(turn), definitions.vars) : [];
  const actors = results.map(({ actor, outcome, reason }) => ({
    name: actor,
    ok: outcome === 'pass',
    reason: reason || undefined,
  }));
  const last = state.rounds.at(-2);
  const caveats = [
    problem,
    reachable &&
      build.id &&
      build.id === last?.build.id &&
      `The build is unchanged since round ${last.number}: a fix may not be deployed.`,
    round.environment.writes === 'deny' && 'This environment denies writes.',
    round.degradations.includes('browser') && 'There is no browser: UI requirements cannot be covered.',
    ...actors.map(({ name, ok, reason }) => !ok && `${name} cannot log in: ${reason}`),
  ].filter((caveat) => typeof caveat === 'string');
  const status = !reachable ? 'blocked' : caveats.length > 0 ? 'caveats' : 'ready';
  const data: Preflight = { status, reachable, started, caveats, actors, build };
  record(turn, 'start', { type: 'preflight', data });
  const where = `${round.environment.url}${started ? ' (started for this round)' : ''}`;
  return [
    `Preflight: ${status} · ${where} · build ${build.id ?? 'unknown'}`,
    ...caveats.map((caveat) => `  ${caveat}`),
  ];
}
