// Builds `dist/`: the small client that users run, and the engine in chunks that load on demand.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';
import { ENGINE, NODE, ROOT } from './bundling.mjs';

const dist = join(ROOT, 'dist');

/** The licence of each package whose code is in the bundle. */
function licences(metafile) {
  const folders = Object.keys(metafile.inputs).map((file) => /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(file)?.[1]);
  return [...new Set(folders.filter(Boolean))]
    .sort()
    .map((folder) => {
      const read = (name) => readFileSync(resolve(ROOT, folder, name), 'utf8');
      const { name, version, license } = JSON.parse(read('package.json'));
      const file = readdirSync(resolve(ROOT, folder)).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? read(file) : ''}`;
    })
    .join('\n\n');
}

rmSync(dist, { recursive: true, force: true });
const engine = await build({
  ...ENGINE,
  entryPoints: { main: 'src/cli/main.ts' },
  outdir: dist,
  splitting: true,
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
});
await build({
  ...NODE,
  entryPoints: ['src/cli/client.ts'],
  outfile: join(dist, 'qa.cjs'),
  format: 'cjs',
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync(join(dist, 'qa.cjs'), 0o755);
writeFileSync(join(dist, 'licences.txt'), licences(engine.metafile));
