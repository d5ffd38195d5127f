import * as z from 'zod';
import type { NewEvent } from '../../session/events.ts';
import { type Gap, type Part, submitKey } from '../part.ts';
import { listOf, words } from './fields.ts';

const objections = submitKey({
  schema: listOf(words),
  roles: ['manager'],
  transition: 'object',
  take(texts, { session }, refuse) {
    const { agent, objections: earlier } = session.state.round;
    if (agent === 'none') refuse('this round had no agent to check it again. Open one with `qa start TASK`');
    return agent === 'none'
      ? []
      : texts.map((text, index) => ({ type: 'objection', data: { id: `O${earlier.length + index + 1}`, text } }));
  },
});

const settled = submitKey({
  schema: z.record(z.string(), z.union([z.strictObject({ finding: words }), z.strictObject({ lesson: words })])),
  roles: ['manager'],
  transition: 'account',
  take: (answers, { session: { state } }, refuse) =>
    Object.entries(answers).flatMap(([id, answer]): NewEvent[] => {
      const objection = state.round.objections.find((one) => one.id === id);
      const since = state.events.findLastIndex((event) => event.type === 'objection' && event.data.id === id);
      const rechecked = state.events.slice(since).some(({ type }) => type === 'explored' || type === 'scenario-ran');
      if (!objection) refuse(`${id} is no objection`);
      else if (!rechecked) refuse(`${id} has not been checked on the application since it was raised`);
      else if ('finding' in answer && !state.findings.some((one) => one.id === answer.finding))
        refuse(`${answer.finding} is no finding`);
      else return [{ type: 'objection-settled', data: { id, ...answer } }];
      return [];
    }),
});

/** An objection to a delivered round opens it again, until it has become a finding or a lesson. */
export const objectionsPart: Part = {
  submit: { objections, settled },
  gaps: ({ session }) =>
    session.state.round.objections
      .filter(({ finding, lesson }) => !finding && !lesson)
      .map(
        ({ id, text }): Gap => ({
          stage: 'run',
          role: 'manager',
          text: `Check ${id} on the application, then settle it as { finding: ID } or { lesson: TEXT }: ${text}`,
          template: { settled: { [id]: { finding: '<its ID…>' } } },
        }),
      ),
};
