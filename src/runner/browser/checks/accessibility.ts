import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { StepReport } from '../../../model/results.ts';
import type { Step } from '../../../scenario/step.ts';
import { plural } from '../../../support/text.ts';
import { reportOf } from '../../report.ts';
import { atMost, Silence } from '../errors.ts';
import { isLoaded } from '../frames.ts';
import { comeToRest } from '../quiet.ts';
import type { Scene } from '../scene.ts';
import { checkOf } from './record.ts';

interface Violation {
  id: string;
  impact: string;
  help: string;
  count: number;
  targets: string[];
}

const IMPACTS = ['minor', 'moderate', 'serious', 'critical'];
const MOST_LISTED = 10;
const AXE_MS = 120_000;

/** The rules of a WCAG level and of those below it. An impact takes the rules of AA. */
function tagsOf(level: string): string[] {
  const letters = IMPACTS.includes(level) ? 2 : (/a+$/.exec(level)?.[0].length ?? 2);
  return ['2', '21', '22'].flatMap((version) =>
    ['a', 'aa', 'aaa'].slice(0, letters).map((grade) => `wcag${version}${grade}`),
  );
}

/** Keeps axe away from the page's own module loader. */
function axeScript(): string {
  const source = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
  return `((define, module) => {${source}\n})(); axe.configure({ allowedOrigins: ['<unsafe_all_origins>'] })`;
}

const runScript = (tags: string[]): string => `
  axe.run({ runOnly: ${JSON.stringify(tags)}, resultTypes: ['violations'] }).then(({ violations }) =>
    violations.map(({ id, impact, help, nodes }) =>
      ({ id, impact, help, count: nodes.length, targets: nodes.slice(0, 3).map(({ target }) => target.flat().join(' ')) })))`;

export async function accessibility(scene: Scene, step: Step<'a11y'>): Promise<StepReport> {
  const { page } = scene;
  const level = step.subject.toLowerCase();
  await comeToRest(scene, scene.timeoutMs);
  const script = axeScript();
  await Promise.all(
    page
      .frames()
      .filter((frame) => isLoaded(scene, frame))
      .map((frame) => atMost(AXE_MS, frame.evaluate(script))),
  );
  const all = await atMost(AXE_MS, page.evaluate<Violation[]>(runScript(tagsOf(level))));
  if (!all) throw new Silence('axe-core could not read the page');
  const found = all
    .filter(({ impact }) => IMPACTS.indexOf(impact) >= IMPACTS.indexOf(level))
    .sort((a, b) => IMPACTS.indexOf(b.impact) - IMPACTS.indexOf(a.impact));
  const actual = found.map(({ id }) => id).join(', ') || 'none';
  const report = reportOf([
    checkOf(scene, `a11y ${step.subject}`, { held: found.length === 0, expected: 'no violation', actual }),
  ]);
  const lines = found
    .slice(0, MOST_LISTED)
    .map(({ id, impact, help, count, targets }) =>
      scene.line(`${id} (${impact}, ${plural(count, 'element')}): ${help}: ${targets.join(', ')}`, 240),
    );
  return found.length > 0 ? { ...report, detail: lines.join('\n') } : report;
}
