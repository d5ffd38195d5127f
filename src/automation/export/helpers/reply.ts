import { execFile } from 'node:child_process';
import { expect } from '@playwright/test';
import type { Json } from '../../../support/json.ts';
import type { Data, Run } from './run.ts';
import { QUOTED, selectorOf } from './select.ts';
import { parseJson } from './values.ts';

/** The answer to a request, or the output of a program. */
export class Reply {
  readonly status: number;
  readonly text: string;
  readonly headers: Record<string, string>;

  constructor(status: number, text: string, headers: Record<string, string> = {}) {
    this.status = status;
    this.text = text;
    this.headers = headers;
  }

  /** The body as JSON, or else as text. */
  content(): Json {
    try {
      return parseJson(this.text);
    } catch {
      return this.text;
    }
  }

  /** What a JSONPath selects. One with `*` or a filter gives a list, and nothing is `undefined`. */
  all(path: string): Json | undefined {
    return selectorOf(path.slice(1))(parseJson(this.text));
  }

  /** Like `all`, but a filter that finds one row gives that row's value. */
  at(path: string): Json | undefined {
    const found = this.all(path);
    const looksUp = /^[^*]*\?[^*]*$/.test(path.replace(new RegExp(QUOTED, 'g'), ''));
    return looksUp && Array.isArray(found) && found.length === 1 ? found[0] : found;
  }

  /** Saves what is there before any check fails, since cleanup may need it. Gives the paths that select nothing. */
  saveInto(data: Data, paths: Record<string, string> = {}): string[] {
    const isJson = this.content() !== this.text;
    return Object.entries(paths).flatMap(([name, path]) => {
      const value = isJson ? this.at(path) : path === '$' ? this.text.trim() : undefined;
      if (value !== undefined) data[name] = value;
      return value === undefined ? [path] : [];
    });
  }
}

/** Runs a program in the working directory. No shell reads its words. */
export async function runProgram(
  run: Run,
  [program = '', ...args]: string[],
  { exit = 0, timeout = run.timeout, save = {} as Record<string, string> } = {},
): Promise<Reply> {
  await run.settle();
  const env = { ...process.env, BASE_URL: run.urlOf('/').slice(0, -1) };
  const output = await new Promise<Reply>((resolve, reject) => {
    execFile(program, args, { env, timeout, maxBuffer: Infinity }, (error, stdout) =>
      error && typeof error.code !== 'number' ? reject(error) : resolve(new Reply(Number(error?.code ?? 0), stdout)),
    ).stdin?.end();
  });
  const unsaved = output.saveInto(run.data, save);
  expect(output.status, `the exit code of ${program}`).toBe(exit);
  expect(unsaved, 'paths that select nothing to save').toEqual([]);
  return output;
}
