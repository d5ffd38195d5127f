import dialects from '@cucumber/gherkin/dist/gherkin-languages.json' with { type: 'json' };
import { oneLine } from '../../support/text.ts';

// Tasks hold pieces of Gherkin, with no feature and no language line, which Cucumber's parser refuses. So only its
// keywords are used.

type Dialect = (typeof dialects)['en'];
const DIALECTS = Object.values(dialects) as Dialect[];

/** A line without the Markdown around its keyword. */
const bare = (line: string): string => line.replace(/^[\s>#]*(?:[-*+]\s+)?|\*\*|`{3}.*/g, '').trim();

function opens(line: string, keywords: string[], suffix = ''): boolean {
  const lower = line.toLowerCase();
  return keywords.some((word) => word !== '* ' && lower.startsWith(word.toLowerCase() + suffix));
}

const isStep = (line: string, { given, when, then, and, but }: Dialect): boolean =>
  opens(line, [...given, ...when, ...then, ...and, ...but]);

const isTitle = (line: string, dialect: Dialect): boolean =>
  opens(line.replace(/\s*\d*\s*[:：]/, ':'), [...dialect.scenario, ...dialect.scenarioOutline], ':');

/** Whether these lines are a Given or a When that comes to a Then. */
export function isGivenWhenThen(lines: string[]): boolean {
  const [first = '', ...rest] = lines.map(bare);
  return DIALECTS.some((d) => opens(first, [...d.given, ...d.when]) && rest.some((line) => opens(line, d.then)));
}

/** The index after the last line of the scenario whose title is at `start`, if it has a Then. */
function endOf(lines: string[], start: number, dialect: Dialect): number | undefined {
  let end = start + 1;
  let inText = false;
  for (let at = end; at < lines.length; at++) {
    const line = lines[at] as string;
    if (line.startsWith('"""')) inText = !inText;
    else if (line === '') continue;
    else if (!(inText || line.startsWith('|') || isStep(line, dialect) || opens(line, dialect.examples, ':'))) {
      // A description may stand between the title and the first step.
      if (end > start + 1 || at > start + 3 || isTitle(line, dialect)) break;
      continue;
    }
    end = at + 1;
  }
  return lines.slice(start + 1, end).some((line) => opens(line, dialect.then)) ? end : undefined;
}

export interface GherkinScenario {
  /** Its first line and the line after its last, counting from 0. */
  from: number;
  to: number;
  tags: string[];
  text: string;
}

/** Each scenario in a text, fenced or not, in any language that Gherkin has. */
export function gherkinScenarios(source: string[]): GherkinScenario[] {
  const lines = source.map(bare);
  const found: GherkinScenario[] = [];
  for (let from = 0; from < lines.length; from++) {
    const title = lines[from] as string;
    if (!/^[^:：]{2,40}[:：]/.test(title)) continue;
    const to = Math.max(0, ...DIALECTS.filter((d) => isTitle(title, d)).map((d) => endOf(lines, from, d) ?? 0));
    if (to === 0) continue;
    const above = lines[from - 1] ?? '';
    const tags = above.startsWith('@') ? above.split(/\s+/).map((tag) => tag.slice(1)) : [];
    const name = title.replace(/^[^:：]*[:：]\s*/, '');
    const steps = lines.slice(from + 1, to).join(' ');
    found.push({ from, to, tags, text: oneLine(name ? `${name}: ${steps}` : steps) });
    from = to - 1;
  }
  return found;
}
