import compare from '../../scenario/compare.ts?raw';
import decimal from '../../scenario/decimal.ts?raw';
import encodings from '../../scenario/encodings.ts?raw';
import htmlText from '../../scenario/html-text.ts?raw';
import matcher from '../../scenario/matcher.ts?raw';
import request from '../../scenario/request.ts?raw';
import variables from '../../scenario/variables.ts?raw';
import json from '../../support/json.ts?raw';
import text from '../../support/text.ts?raw';
import { braces, usedIn } from './code.ts';
import absence from './helpers/absence.ts?raw';
import appearance from './helpers/appearance.ts?raw';
import client from './helpers/client.ts?raw';
import consequences from './helpers/consequences.ts?raw';
import expect from './helpers/expect.ts?raw';
import gestures from './helpers/gestures.ts?raw';
import locators from './helpers/locators.ts?raw';
import pageActivity from './helpers/page-activity.ts?raw';
import pageReader from './helpers/page-reader.ts?raw';
import reply from './helpers/reply.ts?raw';
import run from './helpers/run.ts?raw';
import select from './helpers/select.ts?raw';
import user from './helpers/user.ts?raw';
import values from './helpers/values.ts?raw';
import watch from './helpers/watch.ts?raw';

// The source of the helpers that specs use, cut into declarations so that a spec gets only those that it needs.
// Matchers and path patterns come from the engine's own modules, so a spec and a replay cannot read them differently.

const HELPERS = [
  run,
  client,
  user,
  expect,
  consequences,
  gestures,
  locators,
  appearance,
  absence,
  watch,
  pageActivity,
  pageReader,
  reply,
  select,
  values,
];
const ENGINE = [htmlText, matcher, compare, request, encodings, decimal, variables, json, text];

interface Declaration {
  name: string;
  code: string;
  /** The names that its module declares or imports: no other word in it refers to a declaration. */
  scope: string[];
}

const DECLARED =
  /^(?:export )?(?:async )?(?:function|const|class|interface|type) (\w+)|^declare global \{\n {2}var \w+: (\w+)/m;
const WORD = /(?<!\w|[^.]\.)\w+/g;
const IMPORT = /^import (?:type )?\{([^}]*)\} from '([^']+)';\n/gm;
/** A method, with its comment, of a class or of the object of custom matchers. */
const METHOD =
  /\n\n(?: {2}\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)? {2}(?:(?:private|protected|override|async) )*(?!constructor)(\w+)(?:<\w+>)?\((?:[^\n]*\{\}|[\s\S]*?\n {2}\},?)(?=\n)/g;

const importsOf = (source: string): { specifier: string; name: string; from: string }[] =>
  [...source.matchAll(IMPORT)].flatMap(([line, names = '', from = '']) =>
    (names.match(/\w[^,]*\w/g) ?? []).map((one) => ({
      specifier: line.startsWith('import type') ? `type ${one}` : one,
      name: one.split(' ').at(-1) ?? '',
      from,
    })),
  );

/** The formatter starts each declaration, or the comment above it, at the margin, and ends it there or with `;`. */
function declarationsOf(file: string): Declaration[] {
  const source = file.replaceAll('\r\n', '\n');
  const chunks = source
    .replace(IMPORT, '')
    .split(/(?<=[;}]\n)\n*(?=\/\*\*|\/\/|(?:export|async|function|const|type|interface|class|declare) )/);
  const found = chunks.flatMap((chunk) => {
    const [, name, global] = DECLARED.exec(chunk) ?? [];
    // A global is wanted wherever its type is.
    return name || global ? [{ name: name ?? global ?? '', code: chunk.trim().replace(/^export /m, '') }] : [];
  });
  const scope = [...found.map(({ name }) => name), ...importsOf(source).map(({ name }) => name)];
  return found.map((one) => ({ ...one, scope }));
}

const OWN = HELPERS.flatMap(declarationsOf);
/** A helper takes the place of an engine function of the same name, which would need a package. */
const DECLARATIONS = [
  ...OWN,
  ...ENGINE.flatMap(declarationsOf).filter(({ name }) => !OWN.some((own) => own.name === name)),
];
const PACKAGES = HELPERS.flatMap(importsOf).filter(
  ({ from, name }) => !from.startsWith('.') && name !== 'expect' && name !== 'test',
);

/** The helpers that code in a spec may name. */
export const HELPER_NAMES = [...new Set(OWN.map(({ name }) => name))];

export const isHelperName = (name: string): boolean => [...DECLARATIONS, ...PACKAGES].some((one) => one.name === name);

const withoutComments = (code: string): string => code.replace(/\/\*\*[\s\S]*?\*\/|^ *\/\/.*$/gm, '');

/** The declarations that `code` needs, directly or not, each with only the methods that are called. */
export function helpersFor(code: string, whole = false): { name: string; code: string }[] {
  const names = new Set(whole ? HELPER_NAMES : usedIn(code, HELPER_NAMES));
  let kept: Declaration[] = [];
  for (let all = code, before: string | undefined; all !== before; ) {
    const isCalled = (method: string): boolean => whole || new RegExp(`\\.${method}\\b`).test(all);
    const trimmed = (one: Declaration): string =>
      /^(class |const expect )/m.test(one.code)
        ? one.code.replace(METHOD, (method, name) => (isCalled(name) ? method : ''))
        : one.code;
    kept = DECLARATIONS.filter(({ name }) => names.has(name)).map((one) => ({ ...one, code: trimmed(one) }));
    for (const one of kept)
      for (const name of withoutComments(one.code).match(WORD) ?? []) if (one.scope.includes(name)) names.add(name);
    if (names.has('watchActivity')) names.add('PageActivity');
    if (names.has('installReader')) names.add('PageReader');
    [before, all] = [all, [code, ...kept.map((one) => withoutComments(one.code)), ...names].join('\n')];
  }
  return kept;
}

/** The import lines for helpers that stand in one file with `test`. */
export function importsFor(helpers: string, more: string[]): string[] {
  const words = new Set(withoutComments(helpers).match(WORD));
  const needed = PACKAGES.filter(({ name }) => words.has(name));
  const sources = [
    ...new Set([
      ...needed
        .map(({ from }) => from)
        .filter((from) => from.startsWith('node:'))
        .sort(),
      '@playwright/test',
    ]),
  ];
  return sources.map((from) => {
    const specifiers = [
      ...needed.filter((one) => one.from === from).map(({ specifier }) => specifier),
      ...(from.startsWith('@') ? more : []),
    ];
    return `import ${braces([...new Set(specifiers)].sort())} from '${from}';`;
  });
}
