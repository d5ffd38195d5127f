import type { Project } from '../../profile/project.ts';
import type { Definitions } from '../../scenario/scenario.ts';
import type { SessionState } from '../../session/state.ts';
import { stringifyJson } from '../../support/json.ts';
import type { Turn } from '../part.ts';
import { record } from '../record.ts';
import { canonical } from './canonical.ts';

/** The profile's definitions, and over them those that the session remembers. */
export const definitionsOf = ({ definitions: own }: Project, state: SessionState | undefined): Definitions => ({
  actors: { ...own.actors, ...state?.definitions.actors },
  fixtures: { ...own.fixtures, ...state?.definitions.fixtures },
  flows: { ...own.flows, ...state?.definitions.flows },
  targets: { ...own.targets, ...state?.definitions.targets },
  vars: { ...own.vars, ...state?.definitions.vars },
});

const told = (definition: unknown): string => stringifyJson(canonical(definition ?? null, false));

/** Keeps what a batch defined for the rest of the session. */
export function remember(turn: Turn, definitions: Definitions): void {
  const known = definitionsOf(turn.project, turn.session.state);
  const added = (Object.keys(known) as (keyof Definitions)[]).flatMap((kind) => {
    const entries = Object.entries(definitions[kind]).filter(([name, one]) => told(one) !== told(known[kind][name]));
    return entries.length > 0 ? [[kind, Object.fromEntries(entries)]] : [];
  });
  if (added.length > 0) record(turn, 'explore', { type: 'defined', data: { definitions: Object.fromEntries(added) } });
}
