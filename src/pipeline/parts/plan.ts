import * as z from 'zod';
import { PRIORITIES } from '../../model/results.ts';
import { requirementsOf } from '../../session/state.ts';
import { type Gap, type Part, submitKey } from '../part.ts';
import { isRequirement, listOf, priority, words } from './fields.ts';

const item = z.strictObject({
  id: words,
  covers: listOf(words).pipe(z.array(z.string()).min(1)),
  effect: words,
  channel: z.enum(['ui', 'api', 'static']).optional(),
  priority: priority.default('Major'),
});

const plan = submitKey({
  schema: listOf(item),
  roles: ['manager'],
  transition: 'plan',
  take(all, { session: { state } }, refuse) {
    const items = all.filter(({ covers }) => covers.every((id) => isRequirement(state, id, refuse)));
    return items.length > 0 ? [{ type: 'planned', data: { items } }] : [];
  },
});

/** Each requirement is planned. Under `review: light` the scenarios themselves are the plan. */
export const planPart: Part = {
  submit: { plan },
  gaps({ session: { state } }) {
    const { round } = state;
    if (round.review !== 'full' || round.mode !== 'full') return [];
    const provided = [
      ...round.plan.flatMap(({ covers }) => covers),
      ...state.scenarios.flatMap(({ scenario }) => scenario.covers),
      ...round.notCovered.map(({ requirement }) => requirement),
    ];
    return requirementsOf(state)
      .filter(({ id, channel }) => !provided.includes(id) && channel !== 'static')
      .map(
        ({ id }): Gap => ({
          stage: 'plan',
          role: 'manager',
          text: `${id} is not planned. Plan its scenarios, or give the reason under \`not-covered\`.`,
          template: {
            plan: [{ id: '<scenario id…>', covers: id, channel: '<ui or api…>', effect: '<the business effect…>' }],
          },
        }),
      );
  },
  brief(role, { session }) {
    const items = session.state.round.plan.toSorted(
      (one, other) => PRIORITIES.indexOf(one.priority) - PRIORITIES.indexOf(other.priority),
    );
    if (items.length === 0 || role === 'qa-analyst') return undefined;
    const lines = items.map(
      (one) => `- ${one.id} (${[...one.covers, one.channel, one.priority].filter(Boolean).join(', ')}): ${one.effect}`,
    );
    return `## Plan\nEach is run as a scenario with this id.\n${lines.join('\n')}`;
  },
};
