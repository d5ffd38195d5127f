import { currentAction, enter, rootCause } from './cause.ts';
import { hadEffect } from './effects.ts';
import { toJson } from './json.ts';
import { flushMutations } from './mutations.ts';
import { watch } from './notes.ts';
import type { Work } from './protocol.ts';
import { work, workAfterFrame } from './work.ts';

export interface Evaluation {
  /** The value as JSON; nothing for `undefined`. */
  json?: string;
  error?: string;
  changedPage: boolean;
}

/** An expression runs as an action of its own, with a number that no real one has. */
let nextAction = 1_000_000;
// biome-ignore lint/security/noGlobalEval: running the user's expression in the page is what the step is for
const run = globalThis.eval;

function start(expression: string): unknown {
  const forms = [
    `(${expression}\n)`,
    `(async () => (${expression}\n))()`,
    `{${expression}\n}`,
    `(async () => {${expression}\n})()`,
  ];
  const compiles = (form: string) => {
    try {
      return run(`() => {${form}}`);
    } catch {
      return false;
    }
  };
  const value = run(forms.find(compiles) ?? expression);
  return typeof value === 'function' ? value() : value;
}

function plain(_: string, value: unknown): unknown {
  if (value instanceof Node) return `<${value.nodeName.toLowerCase()}>`;
  if (value instanceof NodeList || value instanceof HTMLCollection || value instanceof Set) return [...value];
  return typeof value === 'bigint' ? String(value) : value;
}

/** Must not wait before it runs the expression: only a debugger's own call is free of the page's ban on `eval`. */
export async function evaluate(expression: string, mutates: boolean): Promise<Evaluation> {
  const action = mutates ? currentAction() : nextAction++;
  enter({ ...rootCause(action), late: !mutates });
  watch();
  try {
    const value = start(expression);
    flushMutations();
    return { json: toJson(await value, plain), changedPage: hadEffect(action) };
  } catch (error) {
    return { error: String(error), changedPage: hadEffect(action) };
  }
}

export async function workLeft(still: boolean): Promise<Work> {
  const left = still ? await workAfterFrame() : work();
  watch();
  return left;
}
