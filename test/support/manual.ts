import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './cli.ts';

const docs = readdirSync(join(ROOT, 'docs')).filter((name) => name.endsWith('.md'));

/** The text of each page of the manual, by its path. */
export const PAGES = Object.fromEntries(
  ['README.md', 'CONTRIBUTING.md', 'AGENTS.md', 'evals/README.md', ...docs.map((name) => `docs/${name}`)].map(
    (path) => [path, readFileSync(join(ROOT, path), 'utf8')],
  ),
);

/** The code blocks of one language. */
export const blocksOf = (page, language) =>
  [...page.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block);
