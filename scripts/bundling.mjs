import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const { dependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));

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

/** `import text from './x.ts?raw'` gives that file's source. */
const sources = {
  name: 'sources',
  setup(builder) {
    builder.onResolve({ filter: /\?raw$/ }, ({ path, importer }) => ({
      path: resolve(dirname(importer), path.replace(/\?raw$/, '')),
      namespace: 'raw',
    }));
    builder.onLoad({ filter: /./, namespace: 'raw' }, ({ path }) => ({ contents: readFileSync(path), loader: 'text' }));
  },
};

export const NODE = { absWorkingDir: ROOT, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };

/** How esbuild bundles the engine. Only the package's `dependencies` stay outside. */
export const ENGINE = {
  ...NODE,
  format: 'esm',
  mainFields: ['module', 'main'],
  external: Object.keys(dependencies),
  plugins: [pageScripts, sources],
  loader: { '.css': 'text' },
  define: { __filename: 'import.meta.filename' },
  banner: { js: "import{createRequire as __require_}from'node:module';const require=__require_(import.meta.url);" },
};
