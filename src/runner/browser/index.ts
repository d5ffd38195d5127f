import type { Profile } from '../../profile/schema.ts';
import { QaError } from '../../support/errors.ts';
import type { Env } from '../../support/paths.ts';
import type { BrowserDriver } from './driver.ts';

export const createDriver = (_: { browser: Profile['browser']; env: Env }): BrowserDriver => ({
  open: () => Promise.reject(new QaError('no-browser', 'This build has no browser driver', 'Use api steps.')),
  close: () => Promise.resolve(),
});
