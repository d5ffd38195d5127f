import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { serveApp } from '../../evals/lib/apps.mjs';

const executablePath = ['chromium-headless-shell', 'chromium', 'google-chrome']
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));

/** Runs the probes of the eval applications, each on a server of its own. End it with `close()`. */
export function prober() {
  let browser: Browser | undefined;
  const shows = async (app, bug, bugsOn) => {
    const probes = (await import(join(app.dir, 'probes.mjs'))).default;
    const server = await serveApp(app, bugsOn);
    const contexts = [];
    const page = async (options) => {
      browser ??= await chromium.launch({ executablePath });
      contexts.push(await browser.newContext({ baseURL: server.url, ...options }));
      return contexts.at(-1).newPage();
    };
    try {
      return await probes[bug]({ url: server.url, page });
    } finally {
      for (const context of contexts) await context.close();
      await server.close();
    }
  };
  return { shows, close: () => browser?.close() };
}
