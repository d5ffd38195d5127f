import * as z from 'zod';
import { duration, program } from './service.ts';

export const gate = z.strictObject({
  review: z
    .enum(['required', 'optional'])
    .default('optional')
    .describe('A diff review by someone other than its author'),
  reviewer: program.optional().describe('A harness, or a command, that reviews the diff'),
  base: z.string().optional().describe('The branch that changes are merged into'),
  engineer: program.optional().describe('A harness, or a command, that fixes failures'),
  deploy: program.optional().describe('Puts a fix where the round tests'),
  timeout: duration.default('20m').describe('How long the reviewer, the engineer or the deploy command may take'),
});
