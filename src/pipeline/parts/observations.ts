import * as z from 'zod';
import type { StepResult } from '../../model/results.ts';
import type { NewEvent } from '../../session/events.ts';
import { eventsOf, type SessionState } from '../../session/state.ts';
import { clip, oneLine } from '../../support/text.ts';
import { type Gap, type Part, submitKey } from '../part.ts';
import { words } from './fields.ts';

/** Ids, generated names and queries do not make another kind. */
const kindOf = (text: string): string =>
  clip(
    oneLine(text)
      .replace(/\?\S+/g, '')
      .replace(/\b(?=[a-z]*\d)[a-z\d-]{8,}\b|(?<=[/:])\d+\b/gi, '*'),
    160,
  );

const errorsIn = (steps: StepResult[]): string[] =>
  steps
    .flatMap(({ observations }) => observations)
    .filter(({ kind }) => kind === 'server-error' || kind === 'page-exception')
    .map(({ text }) => kindOf(text));

/** Each kind of 5xx reply and page exception of the round, by an id that stays. */
function kindsOf(state: SessionState): Map<string, string> {
  const steps: StepResult[] = state.events
    .filter(({ round }) => round === state.round.key)
    .flatMap((event) => {
      if (event.type === 'explored') return event.data.steps;
      return event.type === 'scenario-ran' ? event.data.results.flatMap((result) => result.steps) : [];
    });
  return new Map([...new Set(errorsIn(steps))].map((kind, index) => [`E${index + 1}`, kind]));
}

const explained = submitKey({
  schema: z.record(z.string(), words),
  roles: ['qa-manual', 'manager'],
  transition: 'account',
  take(answers, { session }, refuse) {
    const kinds = kindsOf(session.state);
    return Object.entries(answers).flatMap(([id, text]): NewEvent[] => {
      const kind = kinds.get(id);
      if (!kind) refuse(`${id} is no error of this round`);
      return kind ? [{ type: 'explained', data: { kind, text } }] : [];
    });
  },
});

/** 5xx replies and page exceptions are explained, once for each kind in a session, unless a finding shows them. */
export const observationsPart: Part = {
  submit: { explained },
  gaps({ session: { state } }) {
    const reported = state.findings.flatMap(({ explored, run }) => [...explored, ...(run?.results ?? [])]);
    const done = [
      ...eventsOf(state, 'explained').map(({ data }) => data.kind),
      ...errorsIn(reported.flatMap(({ steps }) => steps)),
    ];
    return [...kindsOf(state)]
      .filter(([, kind]) => !done.includes(kind))
      .map(
        ([id, kind]): Gap => ({
          stage: 'run',
          role: 'qa-manual',
          text: `${id} was seen and needs explaining; if users can meet it, it is a finding too: ${kind}`,
          template: { explained: { [id]: '<its cause, and whether it matters…>' } },
        }),
      );
  },
};
