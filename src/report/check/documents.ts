import { existsSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Project } from '../../profile/project.ts';
import type { SessionState } from '../../session/state.ts';
import { captionsOf } from '../captions.ts';
import { REPORT } from '../documents/index.ts';
import { ownLine, writtenLines } from '../ledger.ts';
import { registryEntry, registryFile } from '../registry.ts';
import { dueDocuments } from '../render.ts';
import { isMerged, normalised, readSeal, unsealed } from '../seal.ts';
import { note, type Problem, problem } from './problem.ts';

const RENDER = 'Run `qa render`.';

function firstDifference(found: string, due: string): number {
  const [lines, dueLines] = [normalised(found).split('\n'), due.split('\n')];
  const at = lines.findIndex((line, index) => line !== dueLines[index]);
  return (at < 0 ? lines.length : at) + 1;
}

/** `final` says that no more work is under way which would render it anyway. */
function compare(file: string, found: string | undefined, due: string, final: boolean): Problem[] {
  const behind = final ? problem : note;
  if (found === undefined) return [behind(file, `is missing. ${RENDER}`)];
  if (unsealed(found) === unsealed(due)) return [];
  if (isMerged(found)) return [problem(file, `holds the text of two git branches. ${RENDER}`)];
  const seal = readSeal(found);
  if (!seal?.intact) {
    const remedy = '`qa render` keeps your version aside and writes it again.';
    return [
      problem(file, `was changed by hand, and disagrees with its journal. ${remedy}`, firstDifference(found, due)),
    ];
  }
  if (seal.basis !== readSeal(due)?.basis)
    return [behind(file, `disagrees with its journal, which has changed since. ${RENDER}`)];
  return [note(file, 'was rendered from this journal by another version, or in another language or checkout.')];
}

/** Compares a session's rendered files, and its row of the registry, with what its journal gives. */
export function checkDocuments(project: Project, state: SessionState, folder: string): Problem[] {
  const c = captionsOf(project);
  const read = (file: string): Buffer | undefined =>
    existsSync(join(project.root, file)) ? readFileSync(join(project.root, file)) : undefined;
  const delivered = state.round.deliveredAt !== undefined;
  const files = [...dueDocuments(project.root, state, folder, c)].flatMap(([name, due]) => {
    const file = posix.join(folder, name);
    const found = read(file)?.toString();
    // Live steps after delivery join the results, and change nothing that was reported.
    return compare(file, found, due, delivered && (name === REPORT || found === undefined));
  });
  const registry = registryFile(project);
  const rows = writtenLines(read(registry), state.id);
  const due = ownLine(registryEntry(project, state, folder, c));
  const [row] = rows;
  if (rows.length > 1)
    return [...files, problem(registry, `has ${rows.length} rows for ${state.id}. ${RENDER}`, row?.number)];
  if (!row) return [...files, (delivered ? problem : note)(registry, `has no row for ${state.id}. ${RENDER}`)];
  return [...files, ...compare(registry, row.line, due, delivered).map((one) => ({ ...one, line: row.number }))];
}
