import { lintSource } from '@secretlint/core';
import { secretLintProfiler } from '@secretlint/profiler';
import { creator as recommended } from '@secretlint/secretlint-rule-preset-recommend';
import type { Masker } from './masker.ts';
import { isPlaceholder } from './placeholders.ts';
import { findSecrets, type Span } from './shapes.ts';

// Its profiler keeps every mark and searches them all for each new one, so each scan would be slower than the last.
secretLintProfiler.mark = () => {};

/** A secret in a file. It never holds the value. */
export interface Leak {
  line: number;
  kind: string;
}

/** What people write on purpose: the name of a variable or of their file, or a password that is meant to be refused. */
const isDeliberate = (value: string): boolean =>
  /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$|^.{1,3}$|^\$\w+$|^process\.env|^[\w./-]*\.env$/.test(value) ||
  /wrong|invalid|incorrect|bogus|not-(?:a|the)-|^(?:bad|nope|short|weak|fake|dummy|garbage|your)(?:$|[-_ ])/i.test(
    value,
  );

/** Each value that `masker` knows, each of our shapes, and each of secretlint's. */
async function secretSpans(text: string, fileName: string, masker?: Masker): Promise<Span[]> {
  const namesFile = ({ start }: Span): boolean =>
    /(^|[/\\])profile\.ya?ml$/i.test(fileName) && /(^|\n)secrets:\s*["']?$/.test(text.slice(0, start));
  const ours = findSecrets(text).filter((span) => !isDeliberate(text.slice(span.start, span.end)) && !namesFile(span));
  return [...(masker?.known(text, true) ?? []), ...ours, ...(await secretlintSpans(text, fileName))];
}

/** The lines of a text on which a secret begins. */
export async function scanText(text: string, fileName: string, masker?: Masker): Promise<Leak[]> {
  const spans = await secretSpans(text, fileName, masker);
  const leaks = new Map<number, Leak>();
  let [line, from] = [1, 0];
  for (const { start, kind } of spans.sort((a, b) => a.start - b.start)) {
    line += text.slice(from, start).split('\n').length - 1;
    from = start;
    if (!leaks.has(line)) leaks.set(line, { line, kind });
  }
  return [...leaks.values()];
}

/** The number of every line that holds a part of a secret. A private key has many. */
export async function secretLines(text: string, fileName: string, masker?: Masker): Promise<Set<number>> {
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const lines = new Set<number>();
  for (const { start, end } of await secretSpans(text, fileName, masker)) {
    const last = lineAt(Math.max(start, end - 1));
    for (let line = lineAt(start); line <= last; line++) lines.add(line);
  }
  return lines;
}

async function secretlintSpans(text: string, fileName: string): Promise<Span[]> {
  // Its rule for comments is left out: a page could print one that switches the others off.
  const rules = recommended.rules.filter(({ meta }) => !meta.id.endsWith('filter-comments'));
  const { messages } = await lintSource({
    source: { content: text, filePath: fileName, ext: '.txt', contentType: 'text' },
    options: { config: { rules: rules.map((rule) => ({ id: rule.meta.id, rule })) }, noPhysicFilePath: true },
  });
  return messages
    .map(({ range: [start, end], ruleId }) => ({ start, end, kind: `${ruleId.replace(/.*rule-/, '')} secret` }))
    .filter(({ start, end }) => !isStandIn(text.slice(start, end)));
}

function isStandIn(found: string): boolean {
  const password = /:\/\/[^:@]*:([^@]*)@/.exec(found)?.[1];
  return isPlaceholder(password ?? found) || /x{8}/i.test(found) || (password !== undefined && isDeliberate(password));
}
