// Writes the files that derive from the source. A test fails when one of them is out of date.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ROOT } from './bundling.mjs';
import { generatedFiles } from './generated.mjs';

for (const [path, text] of Object.entries(await generatedFiles())) {
  mkdirSync(dirname(join(ROOT, path)), { recursive: true });
  writeFileSync(join(ROOT, path), text);
}
