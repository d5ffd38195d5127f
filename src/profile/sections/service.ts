import * as z from 'zod';

// The keys that trackers, test management systems and log servers have in common.

export const serviceUrl = z
  .string()
  .regex(/^https?:\/\/[^\s/@?#]+(\/[^\s?#]*)?$/, 'expected an http or https URL with no password in it')
  .refine((url) => URL.canParse(url), 'expected a URL')
  .overwrite((url) => url.replace(/\/+$/, ''));

export const tokenName = z
  .string()
  .regex(/^[A-Z_][A-Z\d_]*$/, 'expected the name of a variable in capitals, such as TRACKER_TOKEN, and never its value')
  .describe('The name of the variable that holds the token');

export const duration = z.string().regex(/^\d+(\.\d+)?(ms|s|m)$/, 'expected a duration such as 500ms, 15s or 1m');

export const timeout = duration.default('15s').describe('How long one call may take');

export const program = z
  .union([z.string().min(1), z.array(z.string()).min(1)])
  .describe('A shell line, or a program and its arguments. It runs in the root of the project');
