import { createRequire } from 'node:module';
import type { Browser, BrowserType } from 'playwright-core';
import { QaError } from '../../support/errors.ts';
import type { Env } from '../../support/paths.ts';
import { firstLine } from './errors.ts';
import { findBrowser } from './find.ts';

interface Setting {
  path?: string;
  cdp?: string;
  server?: string;
}

const CONNECT_MS = 30_000;
const ARGUMENTS = ['--disable-smooth-scrolling', '--disable-quic'];

/** `require` spares the search for named exports, which reads the whole bundle once more. */
const chromium = (): BrowserType => createRequire(import.meta.url)('playwright-core').chromium;

function refuse(what: string, remedy: string): (error: unknown) => never {
  return (error) => {
    throw new QaError('no-browser', `${what}: ${firstLine(error)}`, remedy);
  };
}

async function attach(address: string): Promise<Browser> {
  const browser = await chromium()
    .connectOverCDP(address, { noDefaults: true, timeout: CONNECT_MS })
    .catch(refuse('No browser answers at browser.cdp', 'Start Chrome with --remote-debugging-port, or the relay.'));
  // Without a listener the library would dismiss the dialogs of the user's own tabs.
  for (const context of browser.contexts()) context.on('dialog', () => undefined);
  return browser;
}

function start(path: string | undefined, env: Env, visible: boolean): Promise<Browser> {
  const executablePath = findBrowser(path, env, visible);
  if (!executablePath) {
    const named = path || env.QA_BROWSER;
    const cause = named ? `The browser ${named} is not a program` : 'No Chrome, Edge or Chromium was found';
    const install = `npx playwright-core install ${visible ? 'chromium' : 'chromium-headless-shell'}`;
    throw new QaError('no-browser', cause, `Run \`${install}\`, or set QA_BROWSER to a browser's path.`);
  }
  const remedy = visible ? 'A window needs a full browser and a display.' : 'Set QA_BROWSER to another browser.';
  // Cleanup steps still need the browser after Ctrl-C. It ends with this process in any case, when its pipe closes.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  return chromium()
    .launch({ executablePath, headless: !visible, args: ARGUMENTS, env: { ...env }, ...signals })
    .catch(refuse(`${executablePath} did not start`, remedy));
}

/** Attaches to the user's browser, connects to a server, or starts one here. A visible window is never remote. */
export async function launch({ path, cdp, server }: Setting, env: Env, visible: boolean): Promise<Browser> {
  if (cdp) return attach(cdp);
  if (!server || visible) return start(path, env, visible);
  return chromium()
    .connect(server, { exposeNetwork: '<loopback>', timeout: CONNECT_MS })
    .catch(
      refuse('The browser server does not answer', 'Start it with `npx playwright run-server`, in the same version.'),
    );
}
