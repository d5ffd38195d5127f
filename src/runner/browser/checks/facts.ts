import { type Match, match, matchText, matchValue } from '../../../scenario/matcher.ts';
import type { Step } from '../../../scenario/step.ts';
import { MASK } from '../../../secrets/masker.ts';
import type { Facts, Question } from '../page/protocol.ts';

// What a `see` step asks of the page, and what the answer means.

export interface Finding extends Match {
  /** Such as `text` or `attr href`; empty for the target as a whole. */
  aspect: string;
}

const statesOf = (step: Step<'see'>): string[] => [step.state ?? []].flat();
const positive = (state: string): string => state.replace(/^not /, '');

export const countsMatches = (step: Step<'see'>): boolean => step.count !== undefined || step.list !== undefined;

/** Whether the step is about one element. */
export const meansOne = (step: Step<'see'>): boolean =>
  !countsMatches(step) &&
  [step.text, step.value, step.attr, step.style, step.state, step.save].some((option) => option !== undefined);

export const questionOf = (step: Step<'see'>): Omit<Question, 'target'> => ({
  text: step.count === undefined || [step.text, step.list].some((option) => option !== undefined),
  value: step.value !== undefined || step.save !== undefined,
  attributes: step.attr && Object.keys(step.attr),
  styles: step.style && Object.keys(step.style),
  states: step.state === undefined ? undefined : statesOf(step).map(positive),
  fresh: step.new,
});

function stateFinding(state: string, facts: Facts): Finding {
  const name = positive(state);
  const has = facts.states[name] ?? null;
  const actual = has === null ? `an element that cannot be ${name}` : has ? name : `not ${name}`;
  return { aspect: 'state', held: has === (name === state), expected: state, actual };
}

function valueFinding(step: Step<'see'>, { value, password, label }: Facts): Finding {
  const wanted = step.value ?? null;
  // A person sees the chosen option's label, and a literal may name either.
  const byLabel = label !== undefined && typeof wanted === 'string' ? matchValue(wanted, label) : undefined;
  const found = byLabel?.held ? byLabel : matchValue(wanted, value);
  return {
    aspect: 'value',
    ...found,
    ...(password && value && { actual: MASK }),
    ...(password && wanted && { expected: MASK }),
  };
}

function ofOne(step: Step<'see'>, facts: Facts): Finding[] {
  const { text, value, attr = {}, style = {} } = step;
  return [
    ...(text === undefined ? [] : [{ aspect: 'text', ...matchText(text, facts.text) }]),
    ...(value === undefined ? [] : [valueFinding(step, facts)]),
    ...Object.entries(attr).map(([name, wanted]) => ({
      aspect: `attr ${name}`,
      ...matchValue(wanted, facts.attributes[name]),
    })),
    ...Object.entries(style).map(([name, wanted]) => ({
      aspect: `style ${name}`,
      ...matchValue(wanted, facts.styles[name] || null),
    })),
    ...statesOf(step).map((state) => stateFinding(state, facts)),
  ];
}

/** With `count` or `list`, the other options are asked of each match. */
export function findingsOf(step: Step<'see'>, matches: Facts[]): Finding[] {
  const { count, list } = step;
  const each = matches.map((facts) => ofOne(step, facts));
  const telling = each.find((findings) => findings.some(({ held }) => !held)) ?? each[0] ?? [];
  if (countsMatches(step)) {
    return [
      ...(count === undefined ? [] : [{ aspect: 'count', ...match(count, matches.length) }]),
      ...(list === undefined
        ? []
        : [
            {
              aspect: 'list',
              ...matchValue(
                list,
                matches.map(({ text }) => text ?? ''),
              ),
            },
          ]),
      ...telling,
    ];
  }
  const held = meansOne(step) ? matches.length === 1 : matches.length > 0;
  if (held && telling.length > 0) return telling;
  const actual = held ? 'visible' : matches.length > 0 ? `${matches.length} matches` : 'no match';
  return [{ aspect: '', held, expected: step.new ? 'a new one' : 'visible', actual }];
}
