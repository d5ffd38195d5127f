import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parseScenarios } from '../../src/scenario/load.ts';
import { ROOT } from '../support/cli.ts';
import { blocksOf, PAGES } from '../support/manual.ts';

const anchorsOf = (page = '') =>
  [...page.matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('each link of the manual leads to a file, and to a heading in it', () => {
  const links = Object.entries(PAGES).flatMap(([path, page]) =>
    [...page.replace(/```.*?```|`[^`\n]*`/gs, '').matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].map(
      ([, file, anchor]) => ({ path, file: file ? join(dirname(path), file) : path, anchor }),
    ),
  );
  const leads = ({ file, anchor }) => (anchor ? anchorsOf(PAGES[file]).includes(anchor) : existsSync(join(ROOT, file)));
  expect(links.length).toBeGreaterThan(30);
  expect(links.filter((link) => !leads(link))).toEqual([]);
});

test('the README names each page', () => {
  const unnamed = Object.keys(PAGES).filter((path) => path.startsWith('docs/') && !PAGES['README.md'].includes(path));
  expect(unnamed).toEqual([]);
});

test('each scenario file in the manual loads', () => {
  const files = Object.values(PAGES)
    .flatMap((page) => blocksOf(page, 'yaml'))
    .filter((block) => /^scenarios:/m.test(block));
  expect(files.length).toBeGreaterThan(1);
  for (const file of files) expect(parseScenarios(file).length, file).toBeGreaterThan(0);
});
