import { quote } from '../../../scenario/format-target.ts';
import { toJson } from './json.ts';

// A target may hold only the start of a long text, and so the start of a secret, which no masker would know. Each reply
// therefore names the texts that it has cut.

const cuts = new Map<string, string>();

export function noteCut(start: string, whole: string): void {
  cuts.set(start, whole.slice(0, 500));
}

/** The result of a call, and on a second line the cuts in it. */
export function reply(value: unknown): string {
  const json = toJson({ value });
  const used = [...cuts].filter(([start]) => json.includes(toJson(quote(start)).slice(1, -1)));
  cuts.clear();
  return `${json}\n${toJson(used)}`;
}
