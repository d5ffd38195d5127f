import { currentAction } from './cause.ts';
import { attributeBefore, wasRestyled } from './effects.ts';
import { history } from './history.ts';
import { watch } from './notes.ts';
import type { Answer, Facts, Question } from './protocol.ts';
import { type Item, type Reading, read, textOf } from './reading.ts';
import { resolve, seen } from './resolve.ts';
import { NOTICE } from './roles.ts';
import { fieldValue, stateOf } from './states.ts';
import { setSubject } from './subject.ts';
import { readable } from './usable.ts';
import { work, workAfterFrame } from './work.ts';

function tabulate<T>(names: string[] = [], get: (name: string) => T): Record<string, T> {
  return Object.fromEntries(names.map((name) => [name, get(name)]));
}

function factsOf(reading: Reading, item: Item, question: Question): Facts {
  const { element } = item;
  return {
    text: question.text ? textOf(reading, item) : undefined,
    value: question.value ? fieldValue(element) : undefined,
    label: element instanceof HTMLSelectElement ? element.selectedOptions[0]?.label : undefined,
    password: element.matches('input[type=password]'),
    notice: element.closest(NOTICE) !== null,
    attributes: tabulate(question.attributes, (name) => element.getAttribute(name)),
    styles: tabulate(question.styles, (name) => getComputedStyle(element).getPropertyValue(name)),
    states: tabulate(question.states, (name) => (name === 'visible' ? !item.hidden : stateOf(element, name))),
  };
}

/** A reading keeps no styles or states. They count as unchanged, unless the action changed the element itself. */
function factsBefore(reading: Reading, item: Item, question: Question): Facts {
  const facts = factsOf(reading, item, question);
  const attributes = tabulate(question.attributes, (name) => attributeBefore(item.element, name));
  return { ...facts, attributes, ...(wasRestyled(item.element) && { styles: {}, states: {} }) };
}

/** New is an element that was not there, or one that says something else now. A mere redraw is not. */
function freshOnes(reading: Reading, matches: Item[], start: Reading, old: Item[]): Item[] {
  const kept = new Set(matches.map(({ element }) => element));
  const replaced = old.filter(({ element }) => !kept.has(element)).map((item) => textOf(start, item));
  return matches.filter((item) => {
    const text = textOf(reading, item);
    const former = start.byElement.get(item.element);
    if (former && !former.hidden) return textOf(start, former) !== text || !old.includes(former);
    const twin = item.element.closest(NOTICE) ? -1 : replaced.indexOf(text);
    if (twin >= 0) replaced.splice(twin, 1);
    return twin < 0;
  });
}

/** What a check needs to know: the matches of its target now, before the last action, and in between. */
export async function answer(question: Question): Promise<Answer> {
  const left = question.still ? await workAfterFrame() : work();
  const { target, fresh, value, states, styles, attributes } = question;
  const { start, glimpses } = history();
  const admits = value || states ? readable : seen;
  const old = start ? resolve(start, target, admits) : [];
  const matchesIn = (reading: Reading) => {
    const matches = resolve(reading, target, admits);
    return fresh && start ? freshOnes(reading, matches, start, old) : matches;
  };
  const factsIn = (reading: Reading, matches: Item[]) => matches.map((item) => factsOf(reading, item, question));
  const now = read();
  const matches = matchesIn(now);
  const textOnly = !(value || states || styles || attributes);
  const moments = glimpses.filter(({ before }) => fresh || (textOnly && before === 'timer'));
  setSubject(matches[0]?.element);
  watch();
  return {
    now: factsIn(now, matches),
    before: start && currentAction() > 0 ? old.map((item) => factsBefore(start, item, question)) : undefined,
    passing: moments.map(({ reading }) => factsIn(reading, matchesIn(reading))),
    work: left,
  };
}
