import type { Download, Frame } from 'playwright-core';
import type { Effect } from '../../model/results.ts';
import type { BrowserStep, Step } from '../../scenario/step.ts';
import type { StepContext } from './driver.ts';

export type ActionStep = Exclude<
  BrowserStep,
  Step<'see' | 'absent' | 'missing' | 'url' | 'eval' | 'a11y' | 'looks' | 'judge'>
>;

/** One action, and what is known of its effects so far. */
export class Action {
  /** The frame of its target. */
  frame?: Frame;
  /** It clicked a button or a link, which must cause something. */
  promised = false;
  hadEffect = false;
  /** The press reached its target. */
  landed = false;
  /** The page has a new document, or another tab is in front. */
  newPage = false;
  dialogs = 0;
  readonly downloads: Download[] = [];
  checks = 0;
  settled: boolean;
  /** Checks that held while one of its writes was still on its way, each with a way to ask again. */
  readonly provisional: { what: string; holds: () => Promise<boolean> }[] = [];
  /** Somebody has already waited in vain for its reads. */
  readsHang = false;
  readonly effects: Effect[] = [];

  constructor(
    readonly id: number,
    readonly urlBefore: string,
    readonly step?: ActionStep,
    readonly context?: StepContext,
  ) {
    this.settled = !step;
  }

  caused(kind: Effect['kind'], text: string): void {
    this.hadEffect = true;
    this.effects.push({ kind, text });
  }
}
