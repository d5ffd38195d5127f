import type { AgentNumbers } from '../harness/numbers.ts';
import type { Quirk } from '../model/quirk.ts';
import { eventsOf, type Round, type SessionState } from './state.ts';

/** `engine` is true anywhere, `project` of testing here, `product` of what is being built. */
export const ADDRESSES = ['engine', 'project', 'product'] as const;
export type Address = (typeof ADDRESSES)[number];

export interface LearnedLesson {
  observation: string;
  rule: string;
  address: Address;
  /** The file that holds it. */
  file: string;
  /** Whether that file had it already. */
  covered?: boolean;
}

export interface RoundNumbers {
  /** From the opening to the delivery. */
  ms: number;
  /** Runs of scenarios that count, repeats included. */
  runs: number;
  replayed: number;
  explored: number;
  /** Empty when no harness left a transcript. */
  agents: AgentNumbers[];
}

/** Something in a round that asks for a lesson. */
export interface Flag {
  id: string;
  text: string;
}

declare module './events.ts' {
  interface Events {
    'retro-opened': { numbers: RoundNumbers; flags: Flag[] };
    'flag-answered': { id: string; answer: string };
    'lesson-learned': LearnedLesson;
    'quirk-learned': Quirk;
    'environment-noted': { subject: string; fact: string };
    'side-finding-noted': { text: string };
  }
}

export interface Retro {
  numbers?: RoundNumbers;
  flags: (Flag & { answer?: string })[];
  lessons: LearnedLesson[];
  quirks: Quirk[];
}

export function retroOf(state: SessionState, round: Round): Retro {
  const opened = eventsOf(state, 'retro-opened', round).at(-1)?.data;
  const answers = new Map(eventsOf(state, 'flag-answered', round).map(({ data }) => [data.id, data.answer]));
  return {
    numbers: opened?.numbers,
    flags: (opened?.flags ?? []).map((flag) => ({ ...flag, answer: answers.get(flag.id) })),
    lessons: eventsOf(state, 'lesson-learned', round).map(({ data }) => data),
    quirks: eventsOf(state, 'quirk-learned', round).map(({ data }) => data),
  };
}
