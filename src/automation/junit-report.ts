import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { XMLParser } from 'fast-xml-parser';

export interface TestCase {
  name: string;
  outcome: 'pass' | 'fail' | 'skipped';
  /** Uncut and unmasked. */
  message: string;
}

type Element = { [key: string]: unknown };

const parser = new XMLParser({
  ignoreAttributes: false,
  alwaysCreateTextNode: true,
  parseTagValue: false,
  htmlEntities: true,
  isArray: (_name, _path, _leaf, isAttribute) => !isAttribute,
});

const children = (element: Element, ...names: string[]): Element[] =>
  names.flatMap((name) => (element[name] as Element[] | undefined) ?? []);

/** Counts come from the cases themselves: runners disagree about what a suite's attributes include. */
function casesIn(suite: Element): TestCase[] {
  const own = children(suite, 'testcase').map((element): TestCase => {
    const [problem] = children(element, 'failure', 'error');
    const skipped = children(element, 'skipped').length > 0;
    const message = `${problem?.['@_message'] ?? ''} ${problem?.['#text'] ?? ''}`;
    return { name: String(element['@_name'] ?? ''), outcome: problem ? 'fail' : skipped ? 'skipped' : 'pass', message };
  });
  return [...own, ...children(suite, 'testsuites', 'testsuite').flatMap(casesIn)];
}

/** The XML files at a path, which is one or a folder of them, each with its time of change. */
export function reportFiles(path: string): Map<string, number> {
  if (!existsSync(path)) return new Map();
  const inside = (): string[] =>
    readdirSync(path)
      .filter((name) => name.endsWith('.xml'))
      .map((name) => join(path, name));
  return new Map((statSync(path).isDirectory() ? inside() : [path]).map((file) => [file, statSync(file).mtimeMs]));
}

export const readTestCases = (file: string): TestCase[] => casesIn(parser.parse(readFileSync(file, 'utf8')));
