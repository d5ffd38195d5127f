// Gets a clone ready: dependencies, the build and a browser. Each step says first what it will do.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const run = (program, args, env = {}) =>
  spawnSync(program, args, { stdio: 'inherit', shell: process.platform === 'win32', env: { ...process.env, ...env } })
    .status === 0;

function stop(message) {
  console.error(message);
  process.exit(2);
}

if (!existsSync('node_modules/esbuild')) {
  console.log('Installing the dependencies with `npm ci`.');
  if (!run('npm', ['ci', '--ignore-scripts', '--include=dev'])) stop('`npm ci` failed; see above.');
}
if (!run('node', ['scripts/build.mjs'])) stop('The build failed; see above.');

const { importSource } = await import('./import-source.mjs');
const { findBrowser } = await importSource('src/runner/browser/find.ts');
const found = () => Boolean(findBrowser(undefined, process.env));

function download() {
  console.log("No Chrome, Edge or Chromium was found. Downloading Playwright's headless Chromium.");
  const cli = 'node_modules/playwright-core/cli.js';
  const limit = { PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: '15000' };
  return run('node', [cli, 'install', 'chromium-headless-shell'], limit) && found();
}

function systemPackage() {
  const answers = (program, args) => spawnSync(program, args, { stdio: 'ignore' }).status === 0;
  const sudo = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  if (!answers('apt-get', ['--version']) || (sudo.length > 0 && !answers('sudo', ['-n', 'true']))) return false;
  console.log("The download failed. Installing the system's Chromium with apt-get.");
  const apt = (...args) => {
    const [program, ...rest] = [...sudo, 'apt-get', '-qq', ...args];
    return run(program, rest, { DEBIAN_FRONTEND: 'noninteractive' });
  };
  apt('update');
  const install = (name) => apt('install', '-y', '--no-install-recommends', name, 'fonts-dejavu-core');
  return ['chromium-headless-shell', 'chromium'].some(install) && found();
}

if (!found() && !download() && !systemPackage()) {
  stop('No browser could be installed. Run `npx playwright-core install chromium-headless-shell`, or set QA_BROWSER.');
}
