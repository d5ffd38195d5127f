import { chmodSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/bundling.mjs';
import { timed } from './bench.mjs';

/** The folder of an npm package, installed into `.cache/` on first use. */
async function installed(name, version) {
  const prefix = join(ROOT, '.cache/bench', `${name.replace(/\W/g, '')}-${version}`);
  const folder = join(prefix, 'node_modules', name);
  if (!existsSync(folder))
    await timed(['npm', 'install', '--ignore-scripts', '--prefix', prefix, `${name}@${version}`]);
  return folder;
}

/** Runs spec files with Playwright Test: two workers, a picture on failure, no trace and no video. */
export function playwrightTest({ write, run, dir, url, browser }, file, source) {
  if (!existsSync(join(dir, 'node_modules'))) symlinkSync(join(ROOT, 'node_modules'), join(dir, 'node_modules'));
  const use = { baseURL: url, screenshot: 'only-on-failure', launchOptions: { executablePath: browser } };
  write(
    'playwright.config.mjs',
    `export default ${JSON.stringify({ workers: 2, fullyParallel: true, reporter: 'dot', use })};`,
  );
  write(file, `import { expect, test } from '@playwright/test';\n${source}`);
  return () => run([process.execPath, join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test', file]);
}

export async function playwrightCli({ write, run, browser }) {
  const program = join(await installed('@playwright/cli', '0.1.22'), 'playwright-cli.js');
  const launchOptions = { executablePath: browser, headless: true, chromiumSandbox: false };
  write(
    '.playwright/cli.config.json',
    JSON.stringify({ browser: { browserName: 'chromium', isolated: true, launchOptions } }),
  );
  return (...args) => run([process.execPath, program, `-s=bench-${process.pid}`, ...args]);
}

/** Its native program, which is faster than its Node wrapper. */
export async function agentBrowser({ run, browser }) {
  const program = join(
    await installed('agent-browser', '0.41.2'),
    `bin/agent-browser-${process.platform}-${process.arch}`,
  );
  chmodSync(program, 0o755);
  const env = {
    AGENT_BROWSER_SESSION: `bench-${process.pid}`,
    AGENT_BROWSER_EXECUTABLE_PATH: browser,
    AGENT_BROWSER_ARGS: '--no-sandbox,--disable-background-networking',
  };
  return (...args) => run([program, ...args], { env });
}
