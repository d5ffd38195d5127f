import { stripVTControlCharacters } from 'node:util';
import { EXIT, messageOf, QaError } from '../../support/errors.ts';

/** The library's message without the name of its call and its log. */
export const firstLine = (error: unknown): string =>
  (stripVTControlCharacters(messageOf(error)).split('\n')[0] ?? '').replace(/^\w+\.\w+: (Error: )?/, '');

export const LOST = 'The browser was lost';

export const lostError = (): QaError =>
  new QaError('browser-lost', LOST, 'Open the page again: `qa open PATH`.', EXIT.unsettled);

/** The page gives no answer: a script never ends, or the next document never comes. */
export class Silence extends Error {}

export const ignore = (): undefined => undefined;

/** The result, or nothing if it fails or takes longer than `ms`. */
export async function atMost<T>(ms: number, work: Promise<T>): Promise<T | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([work.catch(ignore), late]).finally(() => clearTimeout(timer));
}
