import type { Picture, StepReport } from '../../model/results.ts';
import type { BrowserSettings } from '../../scenario/scenario.ts';
import type { BrowserStep, Step } from '../../scenario/step.ts';
import type { Json } from '../../support/json.ts';
import type { RunOptions } from '../options.ts';

// What the runner asks of a browser. Importing this file loads no browser library.

export interface Cookie {
  name: string;
  value: string;
  domain: string;
  path: string;
  /** Seconds since 1970, or -1. */
  expires: number;
  httpOnly: boolean;
  secure: boolean;
  sameSite: 'Strict' | 'Lax' | 'None';
}

/** A login: its cookies, and what the page keeps in localStorage, sessionStorage and IndexedDB. */
export interface LoginState {
  cookies: Cookie[];
  storage?: Json;
}

export interface TabOptions {
  run: Omit<RunOptions, 'browser'>;
  settings: BrowserSettings;
  login?: LoginState;
  /** Sent with each request to the site's own origin, and to no other. */
  headers: Record<string, string>;
  /** An actor with credentials of its own, who must not share the context of a browser that the user lent us. */
  isolated?: boolean;
  /** A window that a person can see and use. */
  visible?: boolean;
}

export interface StepContext {
  timeoutMs: number;
  /** The folder that uploads and baselines are relative to. */
  folder: string;
  /** A name for this step's files that no other step has: scenario, matrix row, number. */
  name: string;
  /** The step reports what appeared and went, for an agent to read. Scenarios leave it off, for speed. */
  watched?: boolean;
  /** Keeps an unmasked value for later steps. */
  save(name: string, value: Json): void;
}

/** One actor's browser context, with its page and popups. */
export interface Tab {
  /** Runs a step whose variables are filled in. What the application or the browser does is an outcome, not a throw. */
  run(step: BrowserStep, context: StepContext): Promise<StepReport>;
  /**
   * Ends the last action: waits for its own writes, and gives what it caused since `run` returned, with the outcome
   * that follows (a 5xx, no reply, a click that did nothing). The runner calls it before the next action, before `api`,
   * `run` and `logs`, and at the end, and adds it to that action's result. Nothing when no action is open.
   * `next` is the coming step if it is an action on this tab: a write that need not hold it up is carried over to it.
   */
  settle(next?: Step): Promise<StepReport | undefined>;
  /** The address of the current page. */
  url(): string;
  cookies(): Promise<Cookie[]>;
  setCookies(cookies: Cookie[]): Promise<void>;
  loginState(): Promise<LoginState>;
  /** Stores a picture in the evidence folder: the page, or a close-up of what the last step was about. */
  picture(kind: 'page' | 'close-up', name: string): Promise<Picture | undefined>;
  /** A compact view of the page or of one target, masked, with a usable target for every control. */
  look(request: { target?: string; find?: string; from?: number; short?: boolean }): Promise<string>;
  /** A PNG for an agent to look at; `note` says where it was scaled or cut. */
  shot(request: { target?: string; full?: boolean }): Promise<{ png: Buffer; note?: string }>;
  /** The step with each ref replaced by a unique target. Throws a `QaError` for a stale ref. */
  withoutRefs(step: BrowserStep): Promise<BrowserStep>;
  close(): Promise<void>;
}

export interface BrowserDriver {
  /** A fresh context. Throws a `QaError` with the code `no-browser` or `browser-lost`. */
  open(options: TabOptions): Promise<Tab>;
  close(): Promise<void>;
}
