// Builds `dist/`: the small client that users run, and the engine in chunks that load on demand.
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));
const dist = join(root, 'dist');
const { dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

/** `import text from './x.ts?script'` gives that module as one self-contained script for a browser page. */
const pageScripts = {
  name: 'page-scripts',
  setup(builder) {
    builder.onResolve({ filter: /\?script$/ }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path.replace(/\?script$/, '')),
      namespace: 'script',
    }));
    builder.onLoad({ filter: /./, namespace: 'script' }, async ({ path }) => {
      const page = await build({ entryPoints: [path], bundle: true, format: 'iife', minify: true, write: false });
      return { contents: page.outputFiles[0].text, loader: 'text' };
    });
  },
};

/** The licence of each package whose code is in the bundle. */
function licences(metafile) {
  const folders = Object.keys(metafile.inputs).map((file) => /^(.*node_modules\/(?:@[^/]+\/)?[^/]+)\//.exec(file)?.[1]);
  return [...new Set(folders.filter(Boolean))]
    .sort()
    .map((folder) => {
      const read = (name) => readFileSync(resolve(root, folder, name), 'utf8');
      const { name, version, license } = JSON.parse(read('package.json'));
      const file = readdirSync(resolve(root, folder)).find((entry) => /^licen[cs]e/i.test(entry));
      return `${name} ${version} (${license})\n\n${file ? read(file) : ''}`;
    })
    .join('\n\n');
}

rmSync(dist, { recursive: true, force: true });
const engine = await build({
  ...common,
  entryPoints: { main: 'src/cli/main.ts' },
  outdir: dist,
  format: 'esm',
  splitting: true,
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  metafile: true,
  external: Object.keys(dependencies),
  plugins: [pageScripts],
  banner: { js: "import{createRequire as __require_}from'node:module';const require=__require_(import.meta.url);" },
});
await build({
  ...common,
  entryPoints: ['src/cli/client.ts'],
  outfile: join(dist, 'qa.cjs'),
  format: 'cjs',
  banner: { js: '#!/usr/bin/env node' },
});
chmodSync(join(dist, 'qa.cjs'), 0o755);
writeFileSync(join(dist, 'licences.txt'), licences(engine.metafile));
