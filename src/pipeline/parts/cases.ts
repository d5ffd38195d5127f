import * as z from 'zod';
import type { NewEvent } from '../../session/events.ts';
import type { Case } from '../../session/service-events.ts';
import { requirementsOf, scenarioOf } from '../../session/state.ts';
import { fenced } from '../briefs/task-section.ts';
import { writtenCases } from '../cases/cases.ts';
import { storeWhereAllowed } from '../cases/store.ts';
import { isQuoted } from '../open/requirements.ts';
import { type Gap, type Part, submitKey, type Turn } from '../part.ts';
import { record } from '../record.ts';
import { isRequirement, listOf, words } from './fields.ts';

const entry = z.strictObject({
  id: words.pipe(z.string().regex(/^[\p{L}\d][\p{L}\d._-]*$/u, 'is no id, such as coupon-once')),
  covers: listOf(words).pipe(z.array(z.string()).min(1)),
  title: words,
  source: words.optional(),
  given: listOf(words).default([]),
  steps: listOf(z.strictObject({ do: words, expect: words.optional() })).refine(
    (steps) => steps.some(({ expect }) => expect),
    'expects nothing: give a step an `expect`',
  ),
});

/** A case is planned, so its requirement cannot pass while no scenario has executed it. */
const planned = (cases: Case[]): NewEvent[] =>
  cases.length > 0
    ? [
        {
          type: 'planned',
          data: { items: cases.map(({ id, covers, title }) => ({ id, covers, effect: title, priority: 'Major' })) },
        },
      ]
    : [];

const cases = submitKey({
  schema: listOf(entry),
  roles: ['qa-analyst'],
  transition: 'design',
  take(entries, { session: { state } }, refuse) {
    const taken = entries.flatMap(({ source, steps, ...one }): Case[] => {
      if (!one.covers.every((id) => isRequirement(state, id, refuse))) return [];
      if (source && !isQuoted(state.task, source)) {
        refuse(
          `${one.id}: the task does not say ${JSON.stringify(source)}. Quote it word for word, or list it under \`no-case\``,
        );
        return [];
      }
      const quotes = state.requirements.filter(({ id }) => one.covers.includes(id)).map(({ quote }) => quote);
      const written = steps.map((step) => ({ action: step.do, expected: step.expect ?? '' }));
      return [{ ...one, source: source ?? quotes.join(' '), steps: written }];
    });
    const unplanned = taken.filter(({ id }) => !state.round.plan.some((item) => item.id === id));
    return taken.length > 0
      ? [{ type: 'cases-written', data: { cases: taken, impossible: [] } }, ...planned(unplanned)]
      : [];
  },
});

const noCase = submitKey({
  schema: z.record(z.string(), words),
  roles: ['qa-analyst'],
  transition: 'design',
  take(reasons, { session: { state } }, refuse) {
    const impossible = Object.entries(reasons)
      .filter(([id]) => isRequirement(state, id, refuse))
      .map(([requirement, reason]) => ({ requirement, reason }));
    return impossible.length > 0 ? [{ type: 'cases-written', data: { cases: [], impossible } }] : [];
  },
});

/** The cases that no scenario executes, and that nobody dropped. */
function waiting({ session: { state } }: Turn): Case[] {
  const dropped = state.rounds.flatMap((round) => round.dropped.map(({ scenario }) => scenario));
  return writtenCases(state).cases.filter(({ id }) => !scenarioOf(state, id) && !dropped.includes(id));
}

const caseLines = ({ id, covers, title, given, steps }: Case): string[] => [
  `${id} (${covers.join(', ')}): ${title}`,
  ...given.map((line) => `  Given: ${line}`),
  ...steps.map(({ action, expected }) => `  - ${action}${expected && ` => ${expected}`}`),
];

/** An analyst's cases under `cases: upfront`. Under `inline` the scenarios become cases, and nothing is asked. */
export const casesPart: Part = {
  submit: { cases, 'no-case': noCase },
  start(turn) {
    const { plan } = turn.session.state.round;
    record(turn, 'start', ...planned(waiting(turn).filter(({ id }) => !plan.some((item) => item.id === id))));
    return [];
  },
  gaps({ project, session: { state } }) {
    if (project.profile.cases !== 'upfront' || state.round.mode !== 'full') return [];
    const written = writtenCases(state);
    const settled = [
      ...written.cases.flatMap(({ covers }) => covers),
      ...written.impossible.map((one) => one.requirement),
    ];
    return requirementsOf(state)
      .filter(({ id, channel }) => !settled.includes(id) && channel !== 'static')
      .map(
        ({ id }): Gap => ({
          stage: 'design',
          role: 'qa-analyst',
          text: `${id} has no case. Write its cases, or say under \`no-case\` why it cannot become one.`,
          template: {
            cases: [
              {
                id: '<case id…>',
                covers: id,
                title: '<what it shows…>',
                steps: [{ do: '<an action…>', expect: '<its result…>' }],
              },
            ],
          },
        }),
      );
  },
  brief(role, turn) {
    const lines = role === 'qa-manual' ? waiting(turn).flatMap(caseLines) : [];
    return lines.length > 0 ? `## Cases\nRun each as a scenario with its id.\n${fenced(lines.join('\n'))}` : undefined;
  },
  wrapUp: storeWhereAllowed,
};
