import { QaError } from '../../support/errors.ts';
import type { Change } from './change.ts';
import { isAuthor } from './decide.ts';
import type { GateRecord, SKIP_REASONS } from './records.ts';

/** What a caller tells the gate. */
export interface Statements {
  skip?: (typeof SKIP_REASONS)[number];
  /** Why an inconclusive round is accepted. */
  accept?: string;
  review?: 'approve' | 'reject';
  by?: string;
  note?: string;
}

const DOCUMENT =
  /\.(md|mdx|markdown|rst|adoc|png|jpe?g|gif|svg|pdf)$|^docs?\/|(^|\/)(LICEN[CS]E|NOTICE|AUTHORS|README|CHANGE(S|LOG))(\.txt)?$/i;

function personFor(flag: string, by: string | undefined): string {
  if (by?.trim()) return by.trim();
  throw new QaError('bad-call', `${flag} needs the name of whoever says so.`, 'Add --by NAME.');
}

function refuseAuthor(reviewer: string, authors: string[]): void {
  if (authors.length === 0) {
    const message = 'Git does not say who wrote this change, so no review of it can be called independent.';
    throw new QaError('no-author', message, 'Name the author with --author, or the base branch with --base.');
  }
  if (!isAuthor(reviewer, authors)) return;
  throw new QaError('own-review', `${reviewer} is an author of this change.`, 'Someone else must review it.');
}

/** The records that a call's flags amount to. One that cannot hold is refused. */
export function recordsFrom(
  said: Statements,
  change: Change | undefined,
  authors: string[],
  code: string | undefined,
): GateRecord[] {
  const stamp = { at: new Date().toISOString(), note: said.note, code };
  const records: GateRecord[] = [];
  if (said.skip) {
    const others = said.skip === 'docs-only' ? (change?.files ?? []).filter((path) => !DOCUMENT.test(path)) : [];
    if (others.length > 0) {
      const message = `--skip docs-only: the change also touches ${others.slice(0, 5).join(', ')}.`;
      throw new QaError('not-docs-only', message, 'Test it, or give the reason that is true.');
    }
    records.push({ kind: 'skip', reason: said.skip, by: said.by, ...stamp });
  }
  if (said.accept !== undefined) {
    records.push({ kind: 'acceptance', by: personFor('--accept', said.by), ...stamp, note: said.accept });
  }
  if (said.review) {
    const [by, approved] = [personFor('--review', said.by), said.review === 'approve'];
    if (approved) refuseAuthor(by, authors);
    records.push({ kind: 'review', by, approved, ...stamp });
  }
  if (records.length === 0 && (said.by || said.note)) {
    const message = `${said.by ? '--by' : '--note'} alone records nothing.`;
    throw new QaError('bad-call', message, 'Add --review, --accept or --skip.');
  }
  return records;
}
