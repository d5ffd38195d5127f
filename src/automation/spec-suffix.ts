import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const CONFIGS = ['ts', 'mts', 'js', 'mjs', 'cjs'].map((extension) => `playwright.config.${extension}`);

/** How a spec's name must end for the project's Playwright config to collect it, such as `.e2e.ts`. */
export function specSuffix(root: string): string {
  const config = CONFIGS.map((name) => join(root, name)).find(existsSync);
  const text = config ? readFileSync(config, 'utf8').replaceAll('\\', '') : '';
  const words = [...text.matchAll(/testMatch\s*:[^\n]*?\*(?:\.\*)?([.\-_][\w.-]+?)\.\W*[cm]?[jt]s/g)].map(
    ([, word = '']) => word,
  );
  return `${words.find((word) => !/setup|teardown/i.test(word)) ?? '.spec'}.ts`;
}
