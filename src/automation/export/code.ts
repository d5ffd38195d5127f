// Pieces of TypeScript as text, laid out much as a formatter would.

const WIDTH = 108;

export const isIdentifier = (name: string): boolean => /^[a-z_$][\w$]*$/i.test(name);

/** Text for the inside of a string literal that `quote` encloses. */
export function escaped(text: string, quote: string): string {
  const inner = JSON.stringify(text)
    .slice(1, -1)
    .replace(/\\(.)/g, (pair, sign) => (sign === '"' ? sign : pair));
  const safe = inner
    .replaceAll(quote, `\\${quote}`)
    .replace(/[\u2028\u2029]/g, (one) => `\\u${one.charCodeAt(0).toString(16)}`);
  return quote === '`' ? safe.replaceAll('${', '\\${') : safe;
}

export function string(text: string): string {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'";
  return quote + escaped(text, quote) + quote;
}

export const comment = (text: string): string => `// ${text.replace(/\s+/g, ' ')}`;

export const indent = (code: string): string => code.replace(/^(?=.)/gm, '  ');

export const block = (lines: string[]): string => `{\n${indent(lines.join('\n'))}\n}`;

const fits = (code: string): boolean => code.length <= WIDTH && !code.includes('\n');

const spread = (open: string, items: string[], close: string): string =>
  `${open}\n${indent(items.map((item) => `${item},`).join('\n'))}\n${close}`;

export function list(items: string[]): string {
  const flat = `[${items.join(', ')}]`;
  return fits(flat) ? flat : spread('[', items, ']');
}

export const member = (owner: string, name: string): string =>
  isIdentifier(name) ? `${owner}.${name}` : `${owner}[${string(name)}]`;

/** Values are code. An entry whose value is missing is left out; a key in brackets is computed. */
export type Entries = [key: string, value: string | undefined | false][];

export const keyOf = (name: string): string =>
  name === '__proto__' ? `[${string(name)}]` : isIdentifier(name) ? name : string(name);

const pairsOf = (entries: Entries): string[] => entries.flatMap(([key, value]) => (value ? [`${key}: ${value}`] : []));

export function object(entries: Entries): string {
  const pairs = pairsOf(entries);
  const flat = pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
  return fits(flat) ? flat : spread('{', pairs, '}');
}

/** A call whose last argument, if there are any `options`, is an object of them. */
export function call(callee: string, args: string[], options: Entries = []): string {
  const pairs = pairsOf(options);
  const all = pairs.length > 0 ? [...args, object(options)] : args;
  const flat = `${callee}(${all.join(', ')})`;
  if (fits(flat.slice(callee.lastIndexOf('\n') + 1))) return flat;
  const hugged = pairs.length > 0 ? `${callee}(${[...args, spread('{', pairs, '}')].join(', ')})` : flat;
  const [head = ''] = hugged.split('\n');
  const opensBlock = /[{[]$/.test(head) && all.slice(0, -1).every((one) => !one.includes('\n'));
  return opensBlock && fits(head) ? hugged : spread(`${callee}(`, all, ')');
}

/** A name for a variable or function, from any words. */
export function camelCase(words: string): string {
  const parts = words.match(/[\p{L}\d]+/gu) ?? [];
  return parts.map((part, index) => (index ? part.charAt(0).toUpperCase() + part.slice(1) : part)).join('');
}

/** The names among `candidates` that code uses as variables. */
export const usedIn = (code: string, candidates: Iterable<string>): string[] => {
  const bare = code.replace(/'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*"|`(?:[^`\\]|\\.)*`/g, (text) =>
    text.startsWith('`') ? ` ${(text.match(/(?<=\$\{)[^}]*/g) ?? []).join(' ')} ` : "''",
  );
  const words = new Set(bare.match(/(?<![\p{L}\d_$]|[^.]\.)[\p{L}\d_$]+(?![\p{L}\d_$]|: )/gu));
  return [...candidates].filter((name) => words.has(name));
};

/** The braces of an import or export. */
export function braces(names: string[]): string {
  const flat = `{ ${names.join(', ')} }`;
  return flat.length < 80 ? flat : spread('{', names, '}');
}
