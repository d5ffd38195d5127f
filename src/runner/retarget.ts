import { readFileSync, statSync } from 'node:fs';
import { type Document, isMap, isScalar, LineCounter, parseAllDocuments, type Scalar, visit } from 'yaml';
import { STEP_KINDS } from '../scenario/kinds.ts';
import { inlineYaml } from '../scenario/yaml/inline.ts';
import { QaError } from '../support/errors.ts';
import { readText, writeWhole } from '../support/files.ts';

/** The key of each action that holds its target. A check's target is an expectation, and is not repaired. */
const TARGET_KEYS: Record<string, string> = {
  ...Object.fromEntries(
    'click dblclick hover check uncheck scroll fill type select upload drag'.split(' ').map((kind) => [kind, kind]),
  ),
  press: 'in',
};

/** A target where a file holds it. */
export interface WrittenTarget {
  path: string;
  line: number;
  value: string;
  range: [number, number];
}

interface Parsed {
  path: string;
  documents: Document[];
  lineOf(offset?: number): number;
}

function parse(path: string, place: string): Parsed {
  const lineCounter = new LineCounter();
  const documents = [...parseAllDocuments(readText(path, place), { lineCounter })];
  const [error] = documents.flatMap((document) => document.errors);
  if (error) {
    const cause = `${place}:${error.linePos?.[0].line ?? 1}  This is not valid YAML.`;
    throw new QaError('bad-yaml', cause, `\`qa replay ${place}\` says how to mend it.`);
  }
  return { path, documents, lineOf: (offset = 0) => lineCounter.linePos(offset).line };
}

function written({ value, range }: Scalar, { path, lineOf }: Parsed): WrittenTarget {
  const [start = 0, end = 0] = range ?? [];
  return { path, line: lineOf(start), value: String(value), range: [start, end] };
}

/** The target of the action that starts on a line. `key` chooses another than its first, such as a drag's `to`. */
export function targetAt(path: string, line: number, place: string, key?: string): WrittenTarget {
  const parsed = parse(path, place);
  const found: unknown[] = [];
  let other: string | undefined;
  for (const document of parsed.documents) {
    visit(document, {
      Map(at, map) {
        const kind = STEP_KINDS.find((each) => map.has(each));
        if (!kind || typeof at !== 'number') return undefined;
        if (parsed.lineOf(map.range?.[0]) !== line) return visit.SKIP;
        if (kind in TARGET_KEYS) found.push(map.get(key ?? TARGET_KEYS[kind], true));
        else other = kind;
        return visit.SKIP;
      },
    });
  }
  const [node, second] = found;
  if (isScalar(node) && !second) return written(node, parsed);
  const refuse = (cause: string, next: string): QaError => new QaError('no-target', `${place}:${line}  ${cause}`, next);
  if (second) throw refuse('Several actions stand on this line.', 'Give each a line of its own, or edit the file.');
  if (other)
    throw refuse(
      `The step here is ${other}, not an action with a target.`,
      'To change what is expected, edit the file.',
    );
  throw refuse('No action with such a target starts on this line.', 'Use the line that `qa replay` printed.');
}

/** The entry of a file's `targets` that has this name. */
export function namedTarget(path: string, name: string, place: string): WrittenTarget | undefined {
  const parsed = parse(path, place);
  const maps = parsed.documents.map((document) => document.get('targets')).filter(isMap);
  const node = maps.map((map) => map.get(name, true)).find(isScalar);
  return node && written(node as Scalar, parsed);
}

/** Text in the encoding and with the line ends of the file that it replaces. */
function encodedLike(original: Buffer, text: string): Buffer {
  const mark = original.subarray(0, 2).toString('hex');
  const wide = mark === 'fffe' || mark === 'feff';
  const lines = original.includes('\r') ? text.replaceAll('\n', '\r\n') : text;
  if (!wide) return Buffer.from(mark === 'efbb' ? `\ufeff${lines}` : lines);
  const bytes = Buffer.from(`\ufeff${lines}`, 'utf16le');
  return mark === 'feff' ? bytes.swap16() : bytes;
}

/** Replaces one target, and leaves every other character of the file as it was. */
export function retarget({ path, range: [start, end] }: WrittenTarget, target: string): void {
  const text = readText(path);
  const spelled = path.endsWith('.json') ? JSON.stringify(target) : inlineYaml(target);
  const ending = /\n*$/.exec(text.slice(start, end))?.[0];
  const edited = `${text.slice(0, start)}${spelled}${ending}${text.slice(end)}`;
  writeWhole(path, encodedLike(readFileSync(path), edited), statSync(path).mode);
}
