import * as z from 'zod';

export const browser = z.union([
  z.literal('auto'),
  z.strictObject({
    path: z.string().optional().describe('The browser program'),
    cdp: z.string().optional().describe('The address of a running Chrome to attach to'),
    server: z.string().optional().describe('The address of a Playwright browser server'),
  }),
]);
