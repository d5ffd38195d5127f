import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort, fromNpm, startProgram } from './programs.ts';

/** Starts an application from npm in an empty folder. `prepare` fills it, and gives the program and its arguments. */
async function startFromNpm(spec, says, prepare) {
  const modules = join(await fromNpm(spec), 'node_modules');
  const dir = mkdtempSync(join(tmpdir(), 'qa-app-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const [script, ...args] = prepare(dir, port);
  const env = { PATH: process.env.PATH, HOME: dir };
  const stop = await startProgram(process.execPath, [join(modules, script), ...args], url, { cwd: dir, env, says });
  const close = async () => {
    await stop();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  return { url, close };
}

export const startNodeRed = () =>
  startFromNpm('node-red@4.1.18', 'Started flows', (dir, uiPort) => {
    const settings = {
      uiHost: '127.0.0.1',
      uiPort,
      flowFile: 'flows.json',
      credentialSecret: false,
      telemetry: { enabled: false, updateNotification: false },
      externalModules: { palette: { allowInstall: false } },
      editorTheme: { tours: false, palette: { catalogues: [] } },
    };
    writeFileSync(join(dir, 'settings.js'), `module.exports = ${JSON.stringify(settings)}`);
    return ['node-red/red.js', '--userDir', dir];
  });

export const startTiddlyWiki = () =>
  startFromNpm('tiddlywiki@5.4.0', 'Serving on', (dir, port) => {
    const info = { plugins: ['tiddlywiki/tiddlyweb', 'tiddlywiki/filesystem'], themes: ['tiddlywiki/vanilla'] };
    writeFileSync(join(dir, 'tiddlywiki.info'), JSON.stringify(info));
    mkdirSync(join(dir, 'tiddlers'));
    return ['tiddlywiki/tiddlywiki.js', dir, '--listen', 'host=127.0.0.1', `port=${port}`];
  });
