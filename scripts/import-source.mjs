import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { ENGINE, ROOT } from './bundling.mjs';

let count = 0;

/** Imports a TypeScript module of this repository, which Node 20 cannot do by itself. */
export async function importSource(path) {
  const outfile = join(ROOT, '.cache', `source-${process.pid}-${count++}.mjs`);
  mkdirSync(join(ROOT, '.cache'), { recursive: true });
  await build({ ...ENGINE, entryPoints: [path], outfile });
  try {
    return await import(pathToFileURL(outfile).href);
  } finally {
    rmSync(outfile);
  }
}
