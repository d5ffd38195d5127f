import type * as z from 'zod';
import { sameWord, suggestion } from '../spelling.ts';
import type { Problems } from './problems.ts';
import { isBlank, jsonOf, type Written } from './written.ts';

type Issue = z.core.$ZodIssue;

/** The parts of zod's definitions that say what a value may be. */
interface Shape {
  type: string;
  innerType?: z.ZodType;
  in?: z.ZodType;
  options?: z.ZodType[];
  shape?: Record<string, z.ZodType>;
  valueType?: z.ZodType;
  element?: z.ZodType;
  values?: unknown[];
  entries?: Record<string, unknown>;
}

/** Reads a value by a zod schema, forgiving letter case. Each issue becomes a problem on its line. */
export function readBySchema<Schema extends z.ZodType>(
  schema: Schema,
  written: Written,
  problems: Problems,
): z.infer<Schema> | undefined {
  const parsed = schema.safeParse(fitted(written, shapesOf(schema)));
  if (parsed.success) return parsed.data;
  for (const issue of parsed.error.issues.flatMap((found) => likeliest(found)))
    report(issue, schema, written, problems);
  return undefined;
}

/** Each thing that a schema accepts, without its wrappers and unions. */
function shapesOf(schema: z.ZodType | undefined): Shape[] {
  const shape = schema?.def as Shape | undefined;
  if (!shape) return [];
  const inner = shape.options ?? [shape.innerType ?? shape.in].filter((wrapped) => wrapped !== undefined);
  return inner.length ? inner.flatMap(shapesOf) : [shape];
}

const keysOf = (shapes: Shape[]): string[] => [...new Set(shapes.flatMap(({ shape }) => Object.keys(shape ?? {})))];
const wordsOf = (shapes: Shape[]): unknown[] =>
  shapes.flatMap(({ values, entries }) => values ?? Object.values(entries ?? {}));
const below = (shapes: Shape[], key: PropertyKey): Shape[] =>
  shapes.flatMap(({ shape, valueType, element }) => shapesOf(shape?.[String(key)] ?? valueType ?? element));

function fitted(written: Written, shapes: Shape[]): unknown {
  const allows = (type: string): boolean => shapes.some((shape) => shape.type === type);
  if (written.kind === 'list') return written.items.map((item) => fitted(item, below(shapes, 0)));
  if (written.kind === 'map') {
    const given = written.entries.filter(({ value }) => !isBlank(value));
    const entries = given.map(({ key, value }) => ({ key: sameWord(key, keysOf(shapes)) ?? key, value }));
    return Object.fromEntries(entries.map(({ key, value }) => [key, fitted(value, below(shapes, key))]));
  }
  const { text } = written;
  const word = wordsOf(shapes).find((known) => String(known).toLowerCase() === text.toLowerCase());
  if (word !== undefined) return word;
  if (allows('boolean') && /^(?:true|false|yes|no|on|off)$/i.test(text)) return /^(?:true|yes|on)$/i.test(text);
  if (allows('number') && /^\d+$/.test(text)) return Number(text);
  if (allows('string') && !(allows('number') && typeof written.value === 'number')) return text;
  return allows('array') && !allows('object') ? [fitted(written, below(shapes, 0))] : jsonOf(written);
}

/** Of a union's failed branches, the one that the writer came closest to. */
function likeliest(issue: Issue, above: PropertyKey[] = []): Issue[] {
  const path = [...above, ...issue.path];
  if (issue.code !== 'invalid_union') return [{ ...issue, path }];
  const otherKind = (found: Issue): boolean =>
    !found.path.length && ['invalid_type', 'invalid_value'].includes(found.code);
  const cost = (branch: Issue[]): number =>
    branch.reduce((sum, found) => sum + (found.code === 'invalid_value' ? 10 : 1), 0);
  const [closest] = issue.errors.filter((branch) => !branch.some(otherKind)).sort((a, b) => cost(a) - cost(b));
  return closest ? closest.flatMap((found) => likeliest(found, path)) : [{ ...issue, path }];
}

function report(issue: Issue, schema: z.ZodType, root: Written, problems: Problems): void {
  const shapes = issue.path.reduce(below, shapesOf(schema));
  const { line, found } = locate(root, issue.path);
  const place = issue.path.join('.');
  if (issue.code === 'unrecognized_keys') {
    for (const key of issue.keys) {
      const remedy = suggestion(key, keysOf(shapes));
      problems.add(locate(root, [...issue.path, key]).line, `unknown key "${key}"${place && ` in ${place}`}`, remedy);
    }
  } else if (!found || isBlank(found)) {
    problems.add(line, `${place} is missing`, `Add it: ${expectation(shapes)}.`);
  } else if (['invalid_type', 'invalid_value', 'invalid_union'].includes(issue.code)) {
    const given = found.kind === 'scalar' ? `"${found.text}"` : `a ${found.kind}`;
    problems.add(line, `${place} cannot be ${given}`, `Give ${expectation(shapes)}.`);
  } else {
    problems.add(line, `${place} is not valid`, issue.message);
  }
}

const TYPE_WORDS: Record<string, string> = {
  string: 'text',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  record: 'a map of names',
};

function expectation(shapes: Shape[]): string {
  const keys = keysOf(shapes);
  const types = shapes.flatMap(({ type }) => TYPE_WORDS[type] ?? []);
  const ways = [...wordsOf(shapes).map(String), ...types, ...(keys.length ? [`a map of ${keys.join(', ')}`] : [])];
  return [...new Set(ways)].join(' or ') || 'a value';
}

/** The value at a path, and the line of the nearest key that is there. */
function locate(
  written: Written,
  [key, ...rest]: PropertyKey[],
  line = written.line,
): { line: number; found?: Written } {
  if (key === undefined) return { line, found: written };
  const item = written.kind === 'list' ? written.items[Number(key)] : undefined;
  if (item) return locate(item, rest);
  const entry =
    written.kind === 'map' ? written.entries.find((known) => sameWord(known.key, [String(key)])) : undefined;
  return entry ? locate(entry.value, rest, entry.line) : { line };
}
