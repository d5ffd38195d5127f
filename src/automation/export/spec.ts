import { parseDuration } from '../../scenario/duration.ts';
import { stepsOf } from '../../scenario/kinds.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { secretsOf } from '../../scenario/variables.ts';
import { browsingActors } from './cast.ts';
import { block, braces, comment, list, string, usedIn } from './code.ts';
import { HELPER_NAMES, helpersFor, importsFor } from './library.ts';
import { SpecParts } from './spec-parts.ts';
import { testCode } from './test-code.ts';

export interface SpecOptions {
  root: string;
  /** Other origins that belong to the application. */
  origins: string[];
  /** The module that has the helpers. Without one, the spec ends in those that it uses. */
  helpers?: string;
  /** Lines for its opening comment. */
  notes: string[];
}

/** Each wait has its own limit, so that of a whole test only has to stay out of their way. */
function secondsFor(scenario: Scenario): number {
  const ms = (duration?: string): number => (duration && !duration.includes('{{') ? parseDuration(duration) : 0);
  const waits = stepsOf(scenario).map(
    (step) =>
      (ms('within' in step ? step.within : undefined) || ms(scenario.timeout ?? '5s')) +
      ms('stays' in step ? step.stays : undefined),
  );
  return Math.ceil(waits.reduce((all, one) => all + one, 60_000) / 60_000) * 60;
}

function setUp(scenarios: Scenario[], parts: SpecParts, origins: string[], browses: boolean): string[] {
  const actors = [...parts.actors];
  const run = `new Run(process.env.BASE_URL ?? baseURL${origins.length > 0 ? `, ${list(origins.map(string))}` : ''})`;
  const fixtures = [
    `run: async ({ baseURL }, use, testInfo) => ${block([`const run = ${run};`, 'await use(run);', 'await run.finish(testInfo);'])},`,
    'data: ({ run }, use) => use(run.data),',
    ...actors.map(([name, { code }]) => `${name}: ${code},`),
  ];
  const inOrder = scenarios.some(({ serial }) => serial) ? "mode: 'default', " : '';
  const defaults =
    "test.use({ viewport: { width: 1280, height: 720 }, locale: 'en-US', timezoneId: 'UTC', colorScheme: 'light' });";
  return [
    `interface Fixtures ${block(['run: Run;', 'data: Data;', ...actors.map(([name, { type }]) => `${name}: ${type};`)])}`,
    `const test = base.extend<Fixtures>(${block(fixtures)});`,
    [
      `test.describe.configure({ ${inOrder}timeout: ${Math.max(...scenarios.map(secondsFor))}_000 });`,
      ...(browses ? [defaults] : []),
    ].join('\n'),
    ...[...parts.fixtures].map(([name, code]) => `async function ${name}${code}`),
  ];
}

/** The text of a spec for scenarios that have no refusals, and the files that it sends. */
export function specOf(scenarios: Scenario[], options: SpecOptions): { text: string; files: Map<string, Buffer> } {
  const parts = new SpecParts(options.root);
  const browsing = new Set(scenarios.flatMap(browsingActors));
  const tests = scenarios.map((scenario) => testCode(scenario, parts, browsing));
  const body = [...setUp(scenarios, parts, options.origins, browsing.size > 0), ...tests].join('\n\n');
  const variables = `It reads these environment variables: ${['BASE_URL', ...secretsOf(scenarios)].join(', ')}.`;
  const opening = [...options.notes, variables].map(comment).join('\n');
  if (options.helpers) {
    const names = usedIn(body, HELPER_NAMES).sort((a, b) => a.localeCompare(b, 'en'));
    const imported = braces(names.map((name) => (name === 'Data' ? 'type Data' : name)));
    const imports = `import { test as base } from '@playwright/test';\nimport ${imported} from ${string(options.helpers)};`;
    return { text: `${opening}\n${imports}\n\n${body}\n`, files: parts.files };
  }
  const helpers = helpersFor(body)
    .map(({ code }) => code)
    .join('\n\n');
  const imports = importsFor(helpers, ['test as base']).join('\n');
  return {
    text: `${opening}\n${imports}\n\n${body}\n\n// Helpers: the tests end here.\n\n${helpers}\n`,
    files: parts.files,
  };
}

/** Every helper, as a module that several specs share. */
export function helpersModule(): string {
  const exported = ({ name, code }: { name: string; code: string }): string =>
    HELPER_NAMES.includes(name) ? code.replace(/^(?=(async|function|const|class|interface|type) )/m, 'export ') : code;
  const helpers = helpersFor('', true).map(exported).join('\n\n');
  return `${comment('What the specs that Proofmark exports have in common.')}\n${importsFor(helpers, ['test']).join('\n')}\n\n${helpers}\n`;
}
