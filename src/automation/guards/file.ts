import { isAbsolute, normalize } from 'node:path';
import * as z from 'zod';
import { parseYaml } from '../../scenario/yaml/parse.ts';
import { Problems } from '../../scenario/yaml/problems.ts';
import { readBySchema } from '../../scenario/yaml/read-by-schema.ts';

export const GUARDS_FILE = '.qa/guards.yaml';

const file = z
  .string()
  .refine((path) => !isAbsolute(path) && !/^\.\.([/\\]|$)/.test(normalize(path)), 'must be a path inside the project');

const deliberateBreak = z.union(
  [
    z.strictObject({ file, replace: z.string().min(1), with: z.string() }),
    z.strictObject({ file, append: z.string() }),
    z.strictObject({ file, write: z.string() }),
    z.strictObject({ file, delete: z.literal(true) }),
  ],
  'a break has "file" inside the project, and one of: "replace" and "with", "append", "write", "delete: true"',
);

const guard = z.strictObject({
  promise: z.string().min(1),
  command: z.string().min(1),
  files: z.array(z.string()).default([]),
  breaks: z.array(deliberateBreak, 'a guard needs a list of breaks').min(1, 'a guard with no break proves nothing'),
});

const guardsFile = z.strictObject({ setup: z.string().optional(), guards: z.array(guard).min(1) });

export type DeliberateBreak = z.infer<typeof deliberateBreak>;
export type Guard = z.infer<typeof guard>;
export type Guards = z.infer<typeof guardsFile>;

export function parseGuards(text: string): Guards {
  const problems = new Problems(GUARDS_FILE);
  const [document] = parseYaml(text, problems);
  if (!document && problems.count === 0) {
    problems.add(1, 'it has no guards', 'Under guards:, give each one promise, command and breaks.');
  }
  const guards = document && readBySchema(guardsFile, document, problems);
  problems.refuse('bad-guards');
  return guards as Guards;
}
