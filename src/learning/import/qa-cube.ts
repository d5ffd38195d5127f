import { existsSync, readFileSync } from 'node:fs';
import { basename, join, posix, resolve } from 'node:path';
import { readText } from '../../support/files.ts';
import { isClosed } from '../engine/feedback.ts';
import type { Catalog } from '../lesson.ts';
import { markdownIn, NOTES } from '../notes.ts';
import { readPassages } from '../passages.ts';
import { slugOf } from '../words.ts';
import { type Found, keyValues, sectionsOf } from './found.ts';

const PROFILE = '.claude/qa-profile.md';
const LAST_CONTRACT = 7;
/** Their addresses, accounts and commands exist only as prose. */
const IN_PROSE = ['environments', 'tracker', 'tms', 'logs', 'autotests'];
/** The prose sections in their order; their headings may be in any language. */
const SECTIONS = [
  'tracker',
  'tms',
  'environments',
  'logs',
  'autotests',
  'browser',
  'secrets',
  'knowledge',
  'domain rules',
];

function readKeys(keys: Map<string, string>, found: Found): void {
  const set = (key: string, value: string | undefined): void => {
    if (value) found.settings.push({ path: [key], value: value.replace(/(?<=.)\/$/, '') });
  };
  for (const key of ['language', 'sessions', 'knowledge']) set(key, keys.get(key));
  const [cases, secrets] = [keys.get('test-cases')?.toLowerCase(), keys.get('secrets')];
  if (['upfront', 'inline', 'none', undefined].includes(cases)) set('cases', cases);
  else found.todo.push(`test-cases: ${cases} is none of upfront, inline and none. Set \`cases\` in the profile.`);
  if (keys.get('browser')?.toLowerCase() === 'none') set('browser', 'none');
  if (secrets === 'vault')
    found.todo.push('secrets: vault. Export the values as environment variables before a round.');
  else set('secrets', secrets);
  const declared = (key: string): boolean => (keys.get(key) ?? 'none').toLowerCase() !== 'none';
  for (const key of IN_PROSE.filter(declared)) {
    found.todo.push(
      `${key}: ${keys.get(key)} is described only in prose. Set \`${key}\` in the profile from ${NOTES}/.`,
    );
  }
  if (declared('engine-clone'))
    found.todo.push('engine-clone names a clone of qa-cube. Set it only for a clone of Proofmark.');
  if (Number(keys.get('contract-version')) > LAST_CONTRACT) {
    found.todo.push(`${PROFILE} is on a contract after ${LAST_CONTRACT}. Check it for keys that were not read.`);
  }
}

function readProse(root: string, prose: { title: string; body: string }[], found: Found): void {
  const byPosition = prose.length >= SECTIONS.length;
  const rules =
    prose.find(({ title }) => /^domain rules/i.test(title)) ?? (byPosition ? prose[SECTIONS.length - 1] : undefined);
  for (const { headings, cells } of readPassages(join(root, PROFILE), PROFILE)) {
    if (!rules || !headings.includes(rules.title) || !cells?.[0]) continue;
    found.lessons.push({ rule: cells[0], precedent: cells[2] || 'qa-cube', from: PROFILE });
  }
  for (const section of prose) {
    const { title, body } = section;
    if (!body || (section === rules && body.split('\n').every((line) => /^(\||$)/.test(line)))) continue;
    found.files.push({
      path: `${NOTES}/qa-cube-${slugOf(title)}.md`,
      content: `# ${title}\n\n${body}\n`,
      from: PROFILE,
    });
  }
  for (const file of markdownIn(root, '.claude/qa-profile')) {
    const path = `${NOTES}/${posix.relative('.claude/qa-profile', file).replace(/^lessons\.md$/, 'qa-cube-lessons.md')}`;
    found.files.push({ path, content: readText(join(root, file), file), from: file });
  }
  for (const { content, from } of found.files) {
    for (const [mark] of content.matchAll(/TODO: (not verified|no access channel).*/g))
      found.todo.push(`${from} says ${mark}`);
  }
}

const CATALOG_BY_ADDRESS: [RegExp, Catalog][] = [
  [/automat/, 'automating'],
  [/report/, 'reporting'],
  [/plan/, 'planning'],
  [/brief/, 'briefing'],
];

function readFeedback(root: string, file: string, found: Found): void {
  if (existsSync(resolve(root, file))) found.sources.push(file);
  for (const passage of readPassages(resolve(root, file), file)) {
    const [precedent = '', rule, address = ''] = passage.cells ?? [];
    if (!rule || isClosed(passage)) continue;
    const catalog = CATALOG_BY_ADDRESS.find(([pattern]) => pattern.test(basename(address)))?.[1] ?? 'executing';
    found.lessons.push({ rule, precedent, from: file, catalog });
  }
}

/** Any mention counts: an ID too many is skipped at no cost, and one too few would be issued twice. */
function lastFindingIn(root: string, sessions: string): number {
  let last = 0;
  for (const file of markdownIn(root, sessions)) {
    const text = `${basename(file)}\n${readFileSync(resolve(root, file), 'utf8').replaceAll('\0', '')}`;
    for (const [, number] of text.matchAll(/(?<![A-Za-z\d])B-(\d{1,6})(?![A-Za-z\d])/g))
      last = Math.max(last, Number(number));
  }
  return last;
}

export function readQaCube(root: string, found: Found): void {
  if (!existsSync(join(root, PROFILE))) return;
  found.sources.push(PROFILE);
  const text = readText(join(root, PROFILE), PROFILE);
  const sections = sectionsOf(text);
  const capabilities = sections.find(({ body }) =>
    ['sessions', 'contract-version'].some((key) => keyValues(body).has(key)),
  );
  const keys = keyValues(capabilities?.body ?? text);
  if (keys.size === 0) found.todo.push(`${PROFILE} has no \`key: value\` lines. Set the profile by hand.`);
  readKeys(keys, found);
  readProse(
    root,
    sections.filter((section) => section !== capabilities),
    found,
  );
  const sessions = keys.get('sessions') ?? 'docs/test-sessions';
  for (const file of ['.claude/qa-cube-feedback.md', posix.join(sessions, 'engine-feedback.md')])
    readFeedback(root, file, found);
  found.lastFinding = lastFindingIn(root, sessions);
  if (existsSync(join(root, '.claude/qa-profile/scripts'))) {
    found.todo.push('.claude/qa-profile/scripts stays where it is. A scenario can call a script with a `run` step.');
  }
}
