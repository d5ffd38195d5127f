import type { Target } from '../../../scenario/target.ts';
import { markEffect } from './effects.ts';
import { post, watch } from './notes.ts';
import { read } from './reading.ts';
import { resolve } from './resolve.ts';
import { readable } from './usable.ts';
import { wrap } from './wrap.ts';

/** The fields that the browser's own validation refused since the action began. */
const refused = new Set<EventTarget | null>();
let asking = false;

export const forgetInvalid = (): void => refused.clear();

export function watchValidation(): void {
  // A script that only asks gets the same event, and stops nothing.
  for (const owner of [HTMLFormElement, HTMLInputElement, HTMLSelectElement, HTMLTextAreaElement]) {
    wrap(owner.prototype, 'checkValidity', (call) => {
      asking = true;
      const valid = call();
      asking = false;
      return valid;
    });
  }
  addEventListener('invalid', onInvalid, true);
}

export function onInvalid({ target }: Event): void {
  if (asking) return;
  markEffect();
  const field = target as HTMLInputElement;
  if (refused.size === 0) post({ kind: 'invalid', text: `${field.name || field.id}: ${field.validationMessage}` });
  refused.add(target);
}

/** For each match, the browser's message if it refused that field. */
export function refusals(target: Target): (string | null)[] {
  watch();
  return resolve(read(), target, readable).map(({ element }) =>
    refused.has(element) ? (element as HTMLInputElement).validationMessage : null,
  );
}
