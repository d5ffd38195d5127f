import { LiveRun } from '../../runner/live/live-run.ts';
import type { RunOptions } from '../../runner/options.ts';
import type { Definitions } from '../../scenario/scenario.ts';
import type { Host } from '../../support/host.ts';
import type { Turn } from '../part.ts';
import { definitionsOf } from './definitions.ts';
import { runOptionsOf } from './run-options.ts';

/** The pages and logins held under `key`, set up for this call. */
export function heldRun(host: Host, key: string, options: RunOptions, definitions: Definitions): LiveRun {
  const live = host.hold(`live:${key}`, () => new LiveRun(options, definitions));
  live.configure(options);
  return live;
}

/** Each lease has pages of its own. */
export function liveRunOf(turn: Turn): LiveRun {
  const { state } = turn.session;
  const definitions = definitionsOf(turn.project, state);
  const live = heldRun(turn.caller.host, turn.lease?.id ?? state.round.key, runOptionsOf(turn), definitions);
  live.define(definitions);
  return live;
}
