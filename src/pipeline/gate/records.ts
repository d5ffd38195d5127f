import { randomBytes } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Session } from '../../session/session.ts';
import { QaError } from '../../support/errors.ts';
import { readText, writeWhole } from '../../support/files.ts';

export const SKIP_REASONS = [
  'pure-backend-library',
  'config-only',
  'type-only-refactor',
  'dep-bump-no-runtime-change',
  'docs-only',
] as const;

const stamp = { at: z.string(), by: z.string().optional(), note: z.string().optional(), code: z.string().optional() };

const recordShape = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('skip'), reason: z.enum(SKIP_REASONS), ...stamp }),
  z.object({ kind: z.literal('acceptance'), ...stamp, by: z.string(), note: z.string() }),
  z.object({ kind: z.literal('review'), approved: z.boolean(), ...stamp, by: z.string() }),
]);

/** What someone told the gate. It holds only for the `code` that it was said of. */
export type GateRecord = z.infer<typeof recordShape>;

// A skipped task has no round, and so no journal. Each record is a file of its own, which lets branches merge.
const folderOf = ({ id }: Session): string => `.qa/gate/${id}`;

export function keepRecord(session: Session, record: GateRecord): void {
  const name = `${record.at.replace(/\D/g, '')}-${record.kind}-${randomBytes(2).toString('hex')}.json`;
  writeWhole(join(session.root, folderOf(session), name), `${JSON.stringify(record, null, 2)}\n`);
}

function readRecord(root: string, file: string): GateRecord {
  const text = readText(join(root, file), file);
  try {
    return recordShape.parse(JSON.parse(text));
  } catch {
    throw new QaError(
      'bad-record',
      `${file} is no record of the gate.`,
      'Delete it, and record it again with `qa gate`.',
    );
  }
}

/** Oldest first. */
export function recordsOf(session: Session): GateRecord[] {
  const folder = folderOf(session);
  const names = existsSync(join(session.root, folder)) ? readdirSync(join(session.root, folder)) : [];
  return names
    .filter((name) => name.endsWith('.json'))
    .sort()
    .map((name) => readRecord(session.root, `${folder}/${name}`));
}
