import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';

const SOURCE = /\.([cm]?[jt]sx?|py|java|kt|rb|go|cs|php|rs|feature|md)$/;
const SKIPPED = /^(\..*|node_modules|__pycache__|venv)$/;
const CONVENTIONS = /(^|\/)(conftest|fixtures?|helpers?|support|base|readme)[^/]*$/i;

function filesIn(root: string, folder: string): string[] {
  if (!existsSync(join(root, folder))) return [];
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (SKIPPED.test(entry.name)) return [];
    return entry.isDirectory() ? filesIn(root, path) : entry.isFile() && SOURCE.test(path) ? [path] : [];
  });
}

/** Where to look first in a project's tests: those that mention most of these words, and those that set conventions. */
export function existingTests(
  root: string,
  folder: string,
  words: string[],
): { related: string[]; conventions: string[] } {
  const files = filesIn(root, folder).filter((file) => statSync(join(root, file)).size < 500_000);
  const related = files
    .filter((file) => !CONVENTIONS.test(file))
    .map((file) => {
      const text = readFileSync(join(root, file), 'utf8').toLowerCase();
      return { file, score: words.filter((word) => text.includes(word.toLowerCase())).length };
    })
    .sort((one, other) => other.score - one.score)
    .map(({ file }) => file);
  return { related: related.slice(0, 5), conventions: files.filter((file) => CONVENTIONS.test(file)).slice(0, 5) };
}
