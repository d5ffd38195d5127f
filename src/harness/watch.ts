import type { Signal } from './launcher.ts';

/** What a running harness has told so far. */
export class Watch {
  session?: string;
  /** Its last message. */
  text = '';
  readonly troubles: Partial<Record<'refused' | 'model-error' | 'over-budget', string>> = {};
  private readonly spend = new Map<string, { tokens: number; usd?: number }>();
  private inMessage = false;

  take(signal: Signal): void {
    if (signal.kind === 'session') this.session = signal.id;
    else if (signal.kind === 'text') this.text = (signal.continues && this.inMessage ? this.text : '') + signal.text;
    else if (signal.kind === 'spend') {
      if (signal.key === 'total') this.spend.clear();
      this.spend.set(signal.key, signal);
    } else if (signal.kind !== 'call') this.troubles[signal.kind] ??= signal.cause;
    this.inMessage = signal.kind === 'text';
  }

  get tokens(): number {
    return [...this.spend.values()].reduce((sum, { tokens }) => sum + tokens, 0);
  }

  get usd(): number | undefined {
    const priced = [...this.spend.values()].flatMap(({ usd }) => usd ?? []);
    return priced.length > 0 ? priced.reduce((sum, usd) => sum + usd) : undefined;
  }
}
