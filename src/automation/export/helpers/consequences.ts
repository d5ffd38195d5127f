import { readFile } from 'node:fs/promises';
import type { Locator } from '@playwright/test';
import type { Json } from '../../../support/json.ts';
import { expect } from './expect.ts';
import { waitFor } from './values.ts';
import type { Exchange, Watch } from './watch.ts';

/** What an action is expected to cause. */
export interface Consequences {
  /** `METHOD PATH [STATUS]`, in which `*` is one segment. Only a status named here may be a 5xx. */
  sends?: string;
  /** The field on which the browser's own validation stops the submit. */
  invalid?: Locator;
  dialog?: 'accept' | 'dismiss';
  /** What is typed into a prompt. */
  answer?: string;
  download?: { name?: Json; text?: Json };
  /** No effect is expected. */
  inert?: boolean;
  at?: [number, number];
  timeout?: number;
}

export async function expectRequest(watch: Watch, sends: string, timeout: number): Promise<void> {
  const [, line = sends, status] = /^(.*\S)\s+([1-5]\d\d)$/s.exec(sends) ?? [];
  const own = () => watch.exchanges.filter(({ action, background }) => action === watch.action.id && !background);
  const named = () => own().filter(({ request }) => watch.isNamed(request, line));
  const fits = (one: Exchange) => !status || one.status === Number(status);
  const hopeless = async () => named().length > 0 && named().every((one) => one.status) && !(await watch.pending());
  const sent = await waitFor(timeout, async () => {
    const over = await hopeless();
    const found = named().find(fits);
    await watch.markBackground();
    return found && !found.background ? found : over;
  });
  const told =
    own()
      .filter((one) => watch.carriesData(one))
      .map((one) => watch.describe(one))
      .join(', ') || 'nothing';
  expect(typeof sent === 'object', `The action sends ${sends}. It sent ${told}`).toBe(true);
  if (status) for (const one of named().filter(fits)) one.excused = true;
}

export async function expectConsequences(watch: Watch, wanted: Consequences, timeout: number): Promise<void> {
  const { sends, invalid, dialog, download } = wanted;
  if (dialog) expect(await waitFor(timeout, () => watch.action.dialogs > 0), 'a dialog opens').toBe(true);
  if (invalid) {
    const refused = () => invalid.evaluate((field) => pageActivity.wasRefused(field), undefined, { timeout });
    expect(await waitFor(timeout, refused), `the browser objects to ${invalid}`).toBe(true);
  }
  if (sends) await expectRequest(watch, sends, timeout);
  if (!download) return;
  const file = await waitFor(timeout, () => watch.action.downloads[0]);
  if (!file) throw new Error('No file was downloaded');
  const text = await readFile(await file.path(), 'utf8');
  if (download.name !== undefined) expect(file.suggestedFilename()).toFit(download.name, 'whole');
  if (download.text !== undefined) expect(text).toFit(download.text, 'part');
}
