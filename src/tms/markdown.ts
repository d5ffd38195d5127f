import { existsSync, readdirSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import type { Access } from '../profile/connect.ts';
import { readText, writeWhole } from '../support/files.ts';
import { oneLine } from '../support/text.ts';
import type { CaseText, Tms } from './tms.ts';

const RESULTS = '\n## Results\n';

const escaped = (text: string): string => oneLine(text).replace(/[\\`*_[\]<>&#|~]/g, '\\$&');

function printed({ title, notes, steps }: CaseText): string {
  const items = steps.map(
    ({ action, expected }, index) => `${index + 1}. ${action}${expected && `\n    - Expected: ${expected}`}\n`,
  );
  return `# ${escaped(title)}\n\n${notes}\n\n## Steps\n\n${items.join('')}`;
}

/** Every word above the results lands in some field, so that any edit by hand shows. */
function parsed(file: string): CaseText {
  const [text = ''] = file.split(RESULTS);
  const [heading = '', title = ''] = /^# +(.*)$/m.exec(text) ?? [];
  const [notes = '', ...list] = text.replace(heading, '').split(/^## Steps *$/m);
  const items = list.join('').split(/^\d+[.)] /m);
  const steps = items
    .filter((item) => item.trim() !== '')
    .map((item) => {
      const [action = '', ...expected] = item.split(/\n\s*[-*] Expected: /);
      return { action: action.trim(), expected: expected.join('\n').trim() };
    });
  return { title: title.replace(/\\(.)/g, '$1').trim(), notes: notes.trim(), steps };
}

/** One file for each case, with its results at the end. A case's id is its path in the project. */
export function markdownCases(folder: string, { project }: Access): Tms {
  const pathOf = (id: string): string => join(project.root, id);
  const read = (id: string): string => readText(pathOf(id), id);

  return {
    async list() {
      const names = existsSync(pathOf(folder))
        ? readdirSync(pathOf(folder), { recursive: true, encoding: 'utf8' })
        : [];
      return names
        .filter((name) => /\.md$/i.test(name) && !/(^|[/\\])readme\.md$/i.test(name))
        .map((name) => posix.join(folder, name.replaceAll(sep, '/')))
        .sort()
        .map((id) => ({ id, link: id, ...parsed(read(id)) }));
    },
    async create(written, name) {
      const stem = [...name.toLowerCase().replace(/[^\p{L}\d]+/gu, '-')].slice(0, 80).join('');
      let id = posix.join(folder, `${stem}.md`);
      for (let copy = 2; existsSync(pathOf(id)); copy++) id = posix.join(folder, `${stem}-${copy}.md`);
      writeWhole(pathOf(id), printed(written));
      return { id, link: id };
    },
    async update(id, written) {
      writeWhole(pathOf(id), [printed(written), ...read(id).split(RESULTS).slice(1)].join(RESULTS));
    },
    async post({ title, results }) {
      for (const { id, outcome, comment } of results) {
        const file = `${read(id).trimEnd()}\n`;
        const opening = `- ${escaped(title)}: `;
        if (file.includes(`\n${opening}`)) continue;
        const line = `${opening}${outcome}${comment && ` (${oneLine(comment)})`}\n`;
        writeWhole(pathOf(id), file.includes(RESULTS) ? file + line : `${file}${RESULTS}\n${line}`);
      }
    },
  };
}
