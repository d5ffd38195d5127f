import * as z from 'zod';

export function isWebAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text) && !new URL(text).username && !new URL(text).password;
}

const address = z.string().refine(isWebAddress, 'Write an address such as http://127.0.0.1:3000, with no login in it.');

const environment = z.strictObject({
  url: address.describe('The base URL; it may have a path'),
  start: z.string().optional().describe('The command that starts the application when it is not running'),
  ready: z.string().optional().describe('A path that answers below 400 only once the started application can be used'),
  build: z.string().optional().describe('A request whose reply tells builds apart, such as GET /api/version'),
  origins: z.array(address).default([]).describe('Other origins that belong to the application'),
  writes: z.enum(['allow', 'deny']).default('allow').describe('deny stops writes from the API and the browser'),
});

export type EnvironmentSettings = z.infer<typeof environment>;

export const environments = z.record(z.string(), environment);
