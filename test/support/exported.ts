import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { onTestFinished } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { exec, ROOT, workspace } from './cli.ts';

export const BROWSER = findBrowser(undefined, process.env);

/** The `use` of a Playwright config that starts this machine's browser. */
export const USE_BROWSER = JSON.stringify({ launchOptions: { executablePath: BROWSER } });

export const PLAYWRIGHT = join(ROOT, 'node_modules/@playwright/test/cli.js');

const specsIn = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsIn)];

/** A project that has Playwright Test, and lasts as long as the test. */
export function playwrightProject(files, env = {}) {
  const config = `export default { fullyParallel: true, workers: 2, use: ${USE_BROWSER} };\n`;
  const project = workspace({ 'package.json': '{}', 'playwright.config.ts': config, ...files }, { env });
  symlinkSync(join(ROOT, 'node_modules'), join(project.dir, 'node_modules'));
  onTestFinished(project.close);
  const node = (args, more = {}) =>
    exec(process.execPath, args, { cwd: project.dir, env: { ...project.env, ...more } });
  return {
    ...project,
    read: (path) => readFileSync(join(project.dir, path), 'utf8'),

    /** Runs the specs. Gives the scenario id of each test, whether it passed, and its errors and notes. */
    async runSpecs(url, ...flags) {
      const ran = await node([PLAYWRIGHT, 'test', '--reporter=json', ...flags], { BASE_URL: url });
      if (ran.json.errors.length > 0) throw new Error(ran.json.errors.map(({ message }) => message).join('\n'));
      return specsIn(ran.json).map(({ title, tests: [{ results, annotations }] }) => ({
        id: title.split(/[: ]/)[0],
        passed: results[0].status === 'passed',
        error: stripVTControlCharacters(results[0].errors.map(({ message }) => message).join('\n')),
        notes: annotations.map(({ type }) => type),
      }));
    },

    /** Replays the same scenarios, in the same form. */
    async replay(url, ...paths) {
      const { json } = await project.qa(['replay', ...paths, '--base-url', url, '--json']);
      return json.results.map(({ id, outcome, reason }) => ({ id, passed: outcome === 'pass', error: reason }));
    },

    /** What a strict compiler says of these files. */
    async typeErrors(...paths) {
      const options = {
        strict: true,
        noUnusedLocals: true,
        noUnusedParameters: true,
        noEmit: true,
        skipLibCheck: true,
      };
      const compilerOptions = { ...options, target: 'ES2023', module: 'nodenext', types: ['node'] };
      project.write('tsconfig.check.json', JSON.stringify({ compilerOptions, include: paths }));
      return (await node([join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', 'tsconfig.check.json'])).text;
    },
  };
}

/** One sorted line for each result, so that two runs can be compared. */
export const verdicts = (results) =>
  results.map(({ id, passed }) => `${id} ${passed ? 'passes' : 'does not pass'}`).sort();

/** The error of each scenario that did not pass, by its id. */
export const failures = (results) =>
  Object.fromEntries(results.filter(({ passed }) => !passed).map(({ id, error }) => [id, error]));
