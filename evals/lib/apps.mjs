// Finds the applications, reads their answer keys and starts their servers.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import * as z from 'zod';

const APPS = fileURLToPath(new URL('../apps', import.meta.url));
const KINDS = ['stored-effect', 'permission', 'boundary', 'time', 'race', 'layout', 'missing-feature', 'second-path'];

const answers = z.strictObject({
  tickets: z.record(z.string(), z.record(z.string(), z.string())),
  bugs: z.record(
    z.string(),
    z.strictObject({
      ticket: z.string(),
      breaks: z.array(z.string()).min(1),
      kind: z.enum(KINDS),
      symptom: z.string(),
      signs: z.string(),
    }),
  ),
});

export const appNames = () => readdirSync(APPS).sort();

export function loadApp(name) {
  const dir = join(APPS, name);
  const read = (path) => readFileSync(join(dir, path), 'utf8');
  return { name, dir, read, ...answers.parse(parse(read('answers.yaml'))) };
}

/** Starts the application with these bugs on. */
export async function serveApp(app, bugs, port = 0) {
  const env = { PORT: String(port), BUGS: bugs.join(',') };
  const child = spawn(process.execPath, ['server.mjs'], { cwd: app.dir, env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const url = await new Promise((resolve, reject) => {
    let output = '';
    child.stdout.on('data', (chunk) => {
      output += chunk;
      const address = /(http:\/\/\S+)\s/.exec(output);
      if (address) resolve(address[1]);
    });
    exited.then(() => reject(new Error(`${app.name} ended before it listened`)));
  });
  const close = async () => {
    child.kill();
    await exited;
  };
  return { url, close };
}
