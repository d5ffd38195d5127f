import type { Target } from '../../../scenario/target.ts';
import { workLeft } from './evaluate.ts';
import { hiddenMatches, inWords } from './explain.ts';
import { closedHosts } from './mutations.ts';
import type { Work } from './protocol.ts';
import { contains, read } from './reading.ts';
import { resolve } from './resolve.ts';
import { setSubject } from './subject.ts';
import { frameSelector } from './unique-target.ts';

/** What one document can say about whether a target is absent. */
export interface Survey {
  /** Targets for the first few matches. */
  found: string[];
  count: number;
  hidden: string;
  /** The frames in which the target, from this part on, may still match. */
  frames: { selector: string; rests: Target[] }[];
  /** Elements whose content is out of reach. */
  closed: string[];
  work: Work;
}

/** `targets` are alternatives: what is left of one target, depending on how much of it matched around this frame. */
export async function survey(targets: Target[], still: boolean): Promise<Survey> {
  const work = await workLeft(still);
  const reading = read();
  const matches = [...new Set(targets.flatMap((target) => resolve(reading, target)))];
  const openings = targets.flatMap((target) =>
    target.map((_, index) => ({
      scopes: index > 0 ? resolve(reading, target.slice(0, index)) : reading.items.slice(0, 1),
      rest: target.slice(index),
    })),
  );
  // Once the place that the target names is found, a frame elsewhere on the page does not matter.
  const scopeIsHere = openings.some(({ scopes, rest }) => rest.length === 1 && scopes.length > 0);
  const walls = reading.items
    .filter(({ element, hidden }) => !hidden && (closedHosts.has(element) || element.matches('iframe, frame')))
    .map((item) => {
      const around = openings.filter(({ scopes }) => scopes.some((scope) => contains(scope, item)));
      return { item, rests: around.map(({ rest }) => rest) };
    })
    .filter(({ rests }) => rests.some((rest) => rest.length === 1) || (rests.length > 0 && !scopeIsHere));
  if (matches[0]) setSubject(matches[0].element);
  return {
    found: matches.slice(0, 3).map((item) => inWords(reading, item)),
    count: matches.length,
    hidden: matches.length > 0 ? '' : targets.map((target) => hiddenMatches(reading, target)).join(''),
    frames: walls
      .filter(({ item }) => !closedHosts.has(item.element))
      .map(({ item, rests }) => ({ selector: frameSelector(reading, item), rests })),
    closed: walls.filter(({ item }) => closedHosts.has(item.element)).map(({ item }) => `<${item.element.localName}>`),
    work,
  };
}
