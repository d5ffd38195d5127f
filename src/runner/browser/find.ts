import { readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isProgram, onPath } from '../../support/on-path.ts';
import type { Env } from '../../support/paths.ts';

const SHELLS = ['chromium-headless-shell', 'chrome-headless-shell'];
const BROWSERS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

function installPlaces(env: Env): string[] {
  if (process.platform === 'darwin') {
    return ['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    );
  }
  if (process.platform !== 'win32') return ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge'];
  const roots = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].filter((root) => root !== undefined);
  const programs = ['Google/Chrome/Application/chrome.exe', 'Microsoft/Edge/Application/msedge.exe'];
  return programs.flatMap((program) => roots.map((root) => join(root, program)));
}

function playwrightFolder(env: Env): string {
  if (env.PLAYWRIGHT_BROWSERS_PATH) return env.PLAYWRIGHT_BROWSERS_PATH;
  const home = env.HOME ?? homedir();
  if (process.platform === 'darwin') return join(home, 'Library/Caches/ms-playwright');
  const cache = process.platform === 'win32' ? env.LOCALAPPDATA : env.XDG_CACHE_HOME;
  return join(cache ?? join(home, '.cache'), 'ms-playwright');
}

/** The programs in Playwright's downloads of one kind, the newest first. */
function downloads(env: Env, kind: string, programs: string[]): string[] {
  const root = playwrightFolder(env);
  return entriesOf(root)
    .filter((name) => name.startsWith(`${kind}-`))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .flatMap((name) => entriesOf(join(root, name)).map((platform) => join(root, name, platform)))
    .flatMap((folder) => programs.flatMap((program) => [join(folder, program), join(folder, `${program}.exe`)]));
}

/**
 * The browser to start. One that the profile or `QA_BROWSER` names is never replaced by another. The headless shell is
 * the fastest, and comes first unless a person must see a window.
 */
export function findBrowser(path: string | undefined, env: Env, visible = false): string | undefined {
  const named = path || env.QA_BROWSER;
  if (named) return [named, ...onPath(named, env)].find(isProgram);
  const macApp = 'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing';
  return [
    ...(visible ? BROWSERS : [...SHELLS, ...BROWSERS]).flatMap((name) => onPath(name, env)),
    ...installPlaces(env),
    ...(visible ? [] : downloads(env, 'chromium_headless_shell', ['chrome-headless-shell', 'headless_shell'])),
    ...downloads(env, 'chromium', ['chrome', macApp]),
  ].find(isProgram);
}
