import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { quirkSchema } from '../../profile/quirks.ts';
import { localDay } from '../../support/day.ts';
import { readText } from '../../support/files.ts';
import { mendedLines } from '../../support/markdown.ts';
import { oneLine } from '../../support/text.ts';
import { NOTES } from '../notes.ts';
import { type Found, keyValues, sectionsOf } from './found.ts';

const FILES = ['.agentic/qa.md', '.claude/qa.md'];
const REGRESSIONS = '.agentic/qa-regressions.md';
const BULLET = /^ ?(?:[-*+]|\d+[.)])(?:\s|$)/m;
const ENTRY = /^(?:\[(\d{4}-\d\d-\d\d)\]\s+)?[*`]*([\w-]+)[*`]*:[*]*\s+(.+)$/;
const USUAL_WAIT_MS = 5000;

/** The fields of a quirk, as far as an entry's prose gives them. */
function fieldsOf(tag: string, prose: string): object | undefined {
  const path = /(?<![\w/:])\/[\w*][\w./*-]*(?<!\.)/.exec(prose)?.[0];
  if (tag === 'noise') return { text: /["“`](.+?)["”`]/.exec(prose)?.[1] };
  if (tag === 'port') {
    const ports = new Set(prose.match(/\b\d{4,5}\b/g));
    return ports.size === 1 ? { port: Number([...ports][0]) } : undefined;
  }
  if (tag === 'retry' && path) {
    const method = /\b(GET|POST|PUT|PATCH|DELETE)\b/.exec(prose)?.[0] ?? 'GET';
    return { on: `${method} ${path}`, status: prose.match(/\b(408|425|429|50[0234])(?=s?\b)/g)?.map(Number) };
  }
  const [, size, unit] = /(\d+(?:\.\d+)?) ?(ms|s|sec|seconds?)\b/.exec(prose) ?? [];
  if (tag !== 'timing' || !size) return undefined;
  // There a delay came before the check; here the check waits that much longer.
  return { on: path, within: `${(USUAL_WAIT_MS + Number(size) * (unit === 'ms' ? 1 : 1000)) / 1000}s` };
}

function readKnowledge(body: string, file: string, found: Found): void {
  const entries = mendedLines(body.replace(/<!--.*?-->/gs, ''))
    .join('\n')
    .split(BULLET);
  for (const line of entries.map(oneLine).filter(Boolean)) {
    const [, date = localDay(), written = 'note', prose = line] = ENTRY.exec(line) ?? [];
    const tag = written.toLowerCase();
    const quirk = quirkSchema.safeParse({ kind: tag, ...fieldsOf(tag, prose), why: prose }).data;
    if (quirk) found.quirks.push({ ...quirk, date });
    else if (tag === 'auth') {
      found.todo.push(
        `${file}: the auth entry of ${date} may hold a password, and was not copied. Write it as an actor's \`login\`.`,
      );
    } else {
      found.lessons.push({ rule: prose, precedent: `DinoStack ${tag} entry (${date})`, from: file });
      found.todo.push(`${file}: the ${tag} entry of ${date} is kept as a lesson; code does not apply it.`);
    }
  }
}

export function readDinoStack(root: string, found: Found): void {
  const file = FILES.find((name) => existsSync(join(root, name)));
  if (!file) return;
  found.sources.push(file);
  const text = readText(join(root, file), file);
  const section = (name: RegExp): string => sectionsOf(text).find(({ title }) => name.test(title))?.body ?? '';
  const [server, urls] = [keyValues(section(/^dev server/i)), keyValues(section(/^urls/i))];
  if (!urls.has('local') && server.has('port')) urls.set('local', `http://localhost:${server.get('port')}`);
  for (const [name, url] of urls) {
    if (/^https?:\/\/\S+$/.test(url) && URL.canParse(url))
      found.settings.push({ path: ['environments', name, 'url'], value: url });
    else {
      urls.delete(name);
      found.todo.push(`${file}: the URL of ${name} is not an address. Set it in the profile.`);
    }
  }
  const [start, prefer] = [server.get('command'), keyValues(section(/^preferences/i)).get('prefer')];
  if (start && urls.has('local')) found.settings.push({ path: ['environments', 'local', 'start'], value: start });
  if (prefer && urls.has(prefer)) found.settings.push({ path: ['prefer'], value: prefer });
  if (urls.size === 0) found.todo.push(`${file} names no URL. Set \`environments\` in the profile.`);
  for (const key of ['env_file', 'env_pull_command'].filter((name) => keyValues(text).has(name))) {
    found.todo.push(`${file}: ${key} has no counterpart. Make it a part of the environment's \`start\` command.`);
  }
  readKnowledge(section(/^knowledge/i), file, found);
  if (!existsSync(join(root, REGRESSIONS))) return;
  const content = `Failures that were fixed once and may return.\n\n${readText(join(root, REGRESSIONS), REGRESSIONS)}`;
  found.files.push({ path: `${NOTES}/regressions.md`, content, from: REGRESSIONS });
}
