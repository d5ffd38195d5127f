import * as z from 'zod';
import { noteActivity } from '../../learning/digest/activity.ts';
import { flagsOf } from '../../learning/retro/flags.ts';
import { numbersOf } from '../../learning/retro/numbers.ts';
import type { NewEvent } from '../../session/events.ts';
import { retroOf } from '../../session/learning.ts';
import { localDay } from '../../support/day.ts';
import { plural } from '../../support/text.ts';
import { type Gap, type Part, submitKey, type Turn } from '../part.ts';
import { record } from '../record.ts';
import { words } from './fields.ts';

const retroIn = ({ session: { state } }: Turn) => retroOf(state, state.round);

const answers = submitKey({
  schema: z.record(z.string(), words),
  roles: ['manager'],
  take: (given, turn, refuse) =>
    Object.entries(given).flatMap(([id, answer]): NewEvent[] => {
      if (retroIn(turn).flags.some((flag) => flag.id === id)) {
        return [{ type: 'flag-answered', data: { id, answer } }];
      }
      refuse(`this round has no flag ${id}. \`qa next\` lists them; a lesson goes under \`lessons\`.`);
      return [];
    }),
});

const gaps = (turn: Turn): Gap[] =>
  retroIn(turn)
    .flags.filter(({ answer }) => answer === undefined)
    .map(({ id, text }) => ({
      stage: 'retro',
      role: 'manager',
      text: `${id}: ${text} Send a lesson with \`answers: ${id}\`, or say here why none is needed.`,
      template: { retro: { [id]: '<already covered, or why it teaches nothing…>' } },
    }));

function active({ project, session, caller }: Turn): string[] {
  noteActivity(project.root, session.id, localDay(), caller.env);
  return [];
}

async function deliver(turn: Turn): Promise<string[]> {
  const { project, session, caller } = turn;
  const numbers = await numbersOf(session.state, project.root, caller.env);
  const flags = session.state.round.agent === 'none' ? [] : flagsOf(session.state, numbers);
  record(turn, 'deliver', { type: 'retro-opened', data: { numbers, flags } });
  return active(turn);
}

function wrapUp(turn: Turn): string[] {
  const { lessons, quirks } = retroIn(turn);
  const kept = [
    ...new Set(lessons.map(({ file, covered }) => `a lesson ${covered ? 'was already in' : 'in'} ${file}`)),
    ...(quirks.length ? [plural(quirks.length, 'quirk')] : []),
  ];
  return kept.length ? [`Kept for later rounds: ${kept.join('; ')}.`] : [];
}

/** What a delivered round teaches. With no flag it asks nothing. */
export const retroPart: Part = { submit: { retro: answers }, gaps, start: active, deliver, wrapUp };
