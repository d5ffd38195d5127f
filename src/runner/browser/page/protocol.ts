import type { Target } from '../../../scenario/target.ts';

// What passes between the driver and its agent in the page.

/** The agent is `window[Symbol.for(AGENT)]`. */
export const AGENT = 'proofmark';

/** Starts each console message that carries a note. */
export const NOTE_MARK = '\u2063proofmark';

/** In a page, the action that loaded the document. */
export const LOAD = 0;

/** In a page, what no action started: polling, a ticking clock, a pushed message. */
export const BACKGROUND = -1;

/** What the page reports at once, because its document may be gone before anyone asks. */
export type Note =
  | { kind: 'request'; action: number; late: boolean; method: string; url: string }
  | { kind: 'worker'; url: string }
  | { kind: 'effect'; action: number }
  | { kind: 'alert' | 'invalid'; text: string }
  | { kind: 'leaving' | 'landed' | 'wake' };

export interface Point {
  x: number;
  y: number;
}

/** Why a target cannot be used now. */
export interface Obstacle {
  problem: string;
  /** Waiting cannot help. */
  final?: boolean;
  candidates?: string[];
  /** The pointer may bring it out from here. */
  hover?: Point;
}

export type Purpose = 'click' | 'hover' | 'check' | 'write' | 'select' | 'upload' | 'focus' | 'scroll' | 'drop';

export interface AimRequest {
  target: Target;
  purpose: Purpose;
  at?: string;
  /** The action that begins if the target is ready. */
  action?: number;
  /** A press follows, which must land on the target. */
  press?: boolean;
  /** Also look for candidates, which is slow. */
  explain?: boolean;
}

export interface Aim {
  point: Point;
  /** A button or a link: a click on it is meant to cause something. */
  promises: boolean;
  checked?: boolean;
  radio: boolean;
  fileInput: boolean;
}

export interface Question {
  target: Target;
  text?: boolean;
  value?: boolean;
  attributes?: string[];
  styles?: string[];
  states?: string[];
  /** Only what appeared since the last action began. */
  fresh?: boolean;
  /** First wait until a frame passes in which the action's work moves nothing. */
  still?: boolean;
}

export interface Facts {
  text?: string;
  value?: string | string[];
  /** That of a select's chosen option. */
  label?: string;
  password: boolean;
  notice: boolean;
  attributes: Record<string, string | null>;
  styles: Record<string, string>;
  /** Null where the element can have no such state. */
  states: Record<string, boolean | null>;
}

export interface Answer {
  now: Facts[];
  /** The matches when the last action began; nothing if that was in another document. */
  before?: Facts[];
  /** The matches at moments in between. */
  passing: Facts[][];
  work: Work;
}

/** What actions have started in the page and is not over. */
export interface Work {
  requests: string[];
  /** Milliseconds along the causal chain until the nearest short timer. */
  timer?: number;
  moving: boolean;
  leaving: boolean;
}

export interface Line {
  /** With a target for each control. */
  text: string;
  /** All of the page's text in the line, uncut and without targets. */
  plain: string;
  /** Its place in the whole view, from 1. */
  number: number;
  /** Part of the site's header, navigation or footer. */
  chrome: boolean;
  /** How many lines like it follow and are left out. */
  folded?: number;
  /** How many buttons of the same toolbar follow and are left out. */
  buttons?: number;
  /** It need not be said again on another page. A record, a heading, a field and an alert are always said. */
  repeats: boolean;
  /** The CSS selector of a frame whose own view belongs here. */
  frame?: string;
}

export interface ViewRequest {
  target?: Target;
  find?: string;
  from?: number;
  /** Stop after about this many characters. */
  budget: number;
  firstRef: number;
  /** Asks for a short view, without these lines, the footer and the rest of a toolbar. */
  known?: string[];
  /** Leave out the site's header, navigation and footer. */
  bare?: boolean;
}

export interface View {
  title: string;
  modal: boolean;
  lines: Line[];
  /** The known lines that were left out. */
  repeated: string[];
  total: number;
  /** The last of the lines did not fit. */
  cut: boolean;
  nextRef: number;
}

export interface Changes {
  appeared: Line[];
  more: number;
  gone: string[];
}
