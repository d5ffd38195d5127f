import * as z from 'zod';

const environment = z.strictObject({
  url: z.string(),
  start: z.string().optional().describe('The command that starts the application when it is not running'),
  build: z.string().optional().describe('A request whose reply tells builds apart, such as GET /api/version'),
  origins: z.array(z.string()).default([]),
  writes: z.enum(['allow', 'deny']).default('allow'),
});

export const environments = z.record(z.string(), environment);
