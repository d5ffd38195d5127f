import * as z from 'zod';

export const autotests = z.strictObject({
  when: z.enum(['ask', 'always', 'never']).default('ask').describe('Whether a round leaves an autotest'),
  runner: z.string().optional().describe('Such as playwright, pytest or junit. Only playwright tests are exported'),
  dir: z.string().default('tests').describe('The folder of the tests'),
  command: z
    .string()
    .optional()
    .describe('Runs one test file against BASE_URL. {file} is that file; {junit} is where JUnit XML must go'),
  junit: z.string().optional().describe('The file or folder that the command writes JUnit XML to, if not to {junit}'),
});
