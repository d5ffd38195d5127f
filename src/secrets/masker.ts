import type { Json } from '../support/json.ts';
import { Disguises, isOrdinary } from './disguises.ts';
import { isSecretName } from './names.ts';
import { isPlaceholder } from './placeholders.ts';
import { findSecrets, headerSpans, type Span } from './shapes.ts';

export const MASK = '***';

/** A longer value, such as a certificate, is known by pieces: one expression for it would be too large. */
const PIECES = /.{1,200}(?:.{1,40}$)?/gsu;

/**
 * Masks captured text: pages, replies, headers, logs. Secrets are found by known value, by the name of their key or
 * header, and by shape. Never give it the tool's own keys and outcomes.
 */
export class Masker {
  private readonly values = new Map<string, Disguises[]>();
  private readonly exposed = new Set<string>();

  /** Makes a value known as secret. */
  add(value: string): void {
    if (!value.trim() || this.values.has(value) || this.exposed.has(value)) return;
    this.values.set(
      value,
      (value.match(PIECES) ?? []).map((piece) => new Disguises(piece)),
    );
  }

  /** Names a word that is in plain sight, such as a user name. A password that equals it is masked only by its key. */
  expose(word: string): void {
    if (!isOrdinary(word)) return;
    this.exposed.add(word);
    this.values.delete(word);
  }

  /** Where a text holds a known value. With `distinct`, values that are also ordinary words are left out. */
  known(text: string, distinct = false): Span[] {
    const spans: Span[] = [];
    for (const [value, pieces] of this.values) {
      if (distinct && isOrdinary(value)) continue;
      for (const { 0: found, index } of pieces.flatMap((piece) => piece.in(text))) {
        spans.push({ start: index, end: index + found.length, kind: 'known secret' });
      }
    }
    return spans;
  }

  text(captured: string): string {
    return covered(captured, [...this.known(captured), ...(captured.length > 6 ? findSecrets(captured) : [])]);
  }

  json(captured: Json): Json {
    if (typeof captured === 'string') return this.text(captured);
    if (Array.isArray(captured)) return captured.map((item) => this.json(item));
    if (captured === null || typeof captured === 'boolean') return captured;
    if (typeof captured !== 'object')
      return this.values.has(String(captured)) && !isOrdinary(String(captured)) ? MASK : captured;
    return Object.fromEntries(
      Object.entries(captured).map(([key, value]) => [covered(key, this.known(key, true)), this.member(key, value)]),
    );
  }

  headers(captured: Record<string, string>): Record<string, string> {
    return Object.fromEntries(
      Object.entries(captured).map(([name, value]) => [name, String(this.member(name, value))]),
    );
  }

  /** A value that stands under a key, a header's name or a JSONPath. */
  member(key: string, value: Json): Json {
    if (!isSecretName(key)) return this.json(value);
    if (Array.isArray(value)) return value.map((item) => this.member(key, item));
    if (typeof value === 'object' || typeof value === 'boolean') return this.json(value);
    const text = String(value);
    if (/(?:cookie|authorization)$/i.test(key)) return this.text(covered(text, headerSpans(key, text)));
    return isPlaceholder(text) ? this.text(text) : MASK;
  }
}

function covered(text: string, spans: Span[]): string {
  let [masked, from] = ['', 0];
  for (const { start, end, quote = '' } of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
    if (start > from || !masked) masked += `${text.slice(from, start)}${quote}${MASK}${quote}`;
    from = Math.max(from, end);
  }
  return masked + text.slice(from);
}
