import { chooseEnvironment } from '../../profile/environment.ts';
import { runOptionsFor } from '../../runner/configure.ts';
import type { RunOptions } from '../../runner/options.ts';
import type { Startable } from '../open/application.ts';
import type { Turn } from '../part.ts';
import { PARTS } from '../parts.ts';

export function flagsOf({ project, session }: Pick<Turn, 'project' | 'session'>): {
  baseUrl?: string;
  environment?: string;
} {
  const { name, url } = session.state.round.environment;
  const { environments } = project.profile;
  const known = name !== undefined && environments !== 'none' && name in environments;
  return { environment: known ? name : undefined, baseUrl: url };
}

/** The round's environment, with what the profile says about starting and probing it. */
export const environmentOfRound = (turn: Turn): Startable => chooseEnvironment(turn.project, flagsOf(turn));

export function runOptionsOf(turn: Turn): RunOptions {
  const options = {
    ...runOptionsFor(turn.project, flagsOf(turn), turn.caller),
    judgments: turn.session.state.judgments,
  };
  return Object.assign(options, ...PARTS.map((part) => part.runOptions?.(turn)));
}
