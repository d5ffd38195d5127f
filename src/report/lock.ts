import { join } from 'node:path';
import { localFolder } from '../support/local.ts';
import { withLock } from '../support/lock.ts';

/** Runs `work` while nobody else moves folders or writes the files that sessions share. */
export const withViews = <T>(root: string, work: () => T): Promise<T> =>
  withLock(join(localFolder(root), 'views.lock'), work);
