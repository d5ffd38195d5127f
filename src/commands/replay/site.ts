import * as z from 'zod';

/** The flags that say which application a command reaches. */
export const siteFlags = {
  baseUrl: z.string().optional().describe("The application's address, in place of the profile's"),
  environment: z.string().optional().describe('An environment of the profile'),
};

export const browserServerFlag = z.string().optional().describe('The ws:// address of a Playwright browser server');
