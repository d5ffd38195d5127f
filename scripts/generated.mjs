import { importSource } from './import-source.mjs';

/** Each file that is generated from the source: its path, and its text. */
export async function generatedFiles() {
  const { files } = await importSource('scripts/generated-sources.ts');
  return files();
}
