import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Project } from '../../profile/project.ts';
import { readText } from '../../support/files.ts';
import { packagePath } from '../../support/package.ts';
import { CATALOGS, type Catalog, type Lesson } from '../lesson.ts';

export const catalogFile = (catalog: Catalog): string => `engine/lessons/${catalog}.md`;

const ENTRY = /^## (.+)\n+(.+)\nWhen: (.+)\nPrecedent: (.+)$/gm;

export const catalogEntry = ({ topic, rule, cues = [], precedent }: Omit<Lesson, 'file'>): string[] => [
  '',
  `## ${topic}`,
  '',
  rule.replace(/^#+ */, ''),
  `When: ${cues.join(', ')}`,
  `Precedent: ${precedent}`,
];

/** The lessons of the engine at this path: the installed one, or a clone. */
export const catalogsIn = (engine: string = packagePath()): Lesson[] =>
  CATALOGS.flatMap((catalog) =>
    [...readText(join(engine, catalogFile(catalog))).matchAll(ENTRY)].map(
      ([, topic = '', rule = '', cues = '', precedent]) => ({
        topic,
        rule,
        cues: cues.split(', '),
        precedent,
        catalog,
        file: catalogFile(catalog),
      }),
    ),
  );

/** What an update replaces, so that a lesson written there would be lost. */
const INSTALL_CACHE = /[\\/](node_modules|_npx|\.npm|\.(claude|codex)[\\/]plugins|\.gemini[\\/]extensions)([\\/]|$)/;

/** The profile's engine clone, or why it cannot take lessons. Neither when there is none. */
export function engineClone({ root, profile }: Project): { path?: string; unfit?: string } {
  const given = profile['engine-clone'];
  if (given === 'none') return {};
  const path = resolve(root, given);
  const unfit = (cause: string): { unfit: string } => ({ unfit: `engine-clone ${given} ${cause}` });
  if (!CATALOGS.every((catalog) => existsSync(join(path, catalogFile(catalog))))) return unfit('is not a Proofmark');
  if (INSTALL_CACHE.test(realpathSync(path))) return unfit('lies in an install cache');
  return existsSync(join(path, '.git')) ? { path } : unfit('is not a git checkout');
}
