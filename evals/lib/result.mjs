// What an agent reported: `{ criteria: [{ id, quote, verdict }], findings: [{ id, criterion, text }] }`.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { importSource } from '../../scripts/import-source.mjs';
import { UsageError } from './trial.mjs';

const words = z.coerce.string().nullish();
const written = z.object({
  criteria: z.array(
    z.object({
      id: words,
      quote: words,
      verdict: z
        .string()
        .toLowerCase()
        .pipe(z.enum(['pass', 'fail', 'partial', 'not-covered'])),
    }),
  ),
  findings: z.array(z.object({ criterion: words, text: z.string() })).nullish(),
});

function fromFile(path) {
  let result;
  try {
    result = written.parse(parse(readFileSync(path, 'utf8')));
  } catch (error) {
    throw new UsageError(`${path}: ${error instanceof z.ZodError ? z.prettifyError(error) : error.message}`);
  }
  const findings = (result.findings ?? []).map((finding, at) => ({ id: `F${at + 1}`, ...finding }));
  return { criteria: result.criteria, findings };
}

let engine;

/** The tool's own verdicts, whatever the agent said of them. */
async function fromJournal(folder) {
  engine ??= await importSource('evals/lib/journal.ts');
  return engine.deliveredResult(folder);
}

/** Nothing if the agent delivered none. */
export function resultOf(folder, arm) {
  const path = join(folder, 'result.yaml');
  if (arm !== 'proofmark' && existsSync(path)) return fromFile(path);
  return arm === 'control' ? undefined : fromJournal(folder);
}
