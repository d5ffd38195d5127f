import { subjectOf } from '../../profile/quirks.ts';
import { retroOf } from '../../session/learning.ts';
import { blocks, bullets, code, joined, section, table, text } from '../markdown.ts';
import type { View } from './view.ts';

const COUNTS = ['calls', 'peakContext', 'toolErrors', 'refusals', 'retries', 'compactions'] as const;

const secondsOf = (ms: number): number => Math.round(ms / 1000);

/** A round's numbers, its flags with their answers, and what was learned. */
export function retroBody({ state, c }: View): string {
  const { numbers, flags, lessons, quirks } = retroOf(state, state.round);
  const agents = (numbers?.agents ?? []).map((one) => [
    text(one.agent),
    ...[secondsOf(one.ms), ...COUNTS.map((count) => one[count])].map(String),
  ]);
  const answered = flags.map((flag) => [flag.text, flag.answer ?? ''].map(text));
  const learned = lessons.map(({ observation, rule, file, covered }) => [
    text(observation),
    text(rule),
    joined(', ', code(file), covered && text(c('retro.covered'))),
  ]);
  const counted = numbers && { runs: numbers.runs, replayed: numbers.replayed, explored: numbers.explored };
  return blocks(
    numbers && text(c('retro.numbers', { seconds: secondsOf(numbers.ms), ...counted })),
    table([c('retro.agent'), c('retro.seconds'), ...COUNTS.map((count) => c(`retro.${count}`))].map(text), agents),
    section(2, text(c('retro.flags')), table([c('retro.observation'), c('review.answer')].map(text), answered)),
    section(
      2,
      text(c('retro.lessons')),
      table([c('retro.observation'), c('retro.rule'), c('retro.address')].map(text), learned),
    ),
    section(
      2,
      text(c('retro.quirks')),
      bullets(quirks.map((quirk) => `${code(subjectOf(quirk))}: ${text(quirk.why)}`)),
    ),
  );
}
