import type { Json } from '../support/json.ts';

export const MASK = '***';

/** Masks captured text: pages, replies, headers, logs. Never give it the tool's own keys and outcomes. */
export class Masker {
  private readonly values = new Set<string>();

  /** Makes a value known as secret. */
  add(value: string): void {
    if (value) this.values.add(value);
  }

  text(captured: string): string {
    return [...this.values].reduce((text, value) => text.replaceAll(value, MASK), captured);
  }

  json(captured: Json): Json {
    if (typeof captured === 'string') return this.text(captured);
    if (Array.isArray(captured)) return captured.map((item) => this.json(item));
    if (captured === null || typeof captured !== 'object') return captured;
    return Object.fromEntries(Object.entries(captured).map(([key, value]) => [key, this.json(value)]));
  }

  headers(captured: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(captured).map(([name, value]) => [name, this.text(value)]));
  }
}
