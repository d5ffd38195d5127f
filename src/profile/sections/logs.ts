import * as z from 'zod';
import { duration, program, serviceUrl, timeout, tokenName } from './service.ts';

const delay = (usual: string) => duration.default(usual).describe('How long a line takes to become readable');

const server = {
  url: serviceUrl,
  user: z.string().optional().describe('With it, the token is the password of this user'),
  token: tokenName.optional(),
  field: z
    .string()
    .regex(/^[\w.@-]+$/, 'expected the name of a field')
    .optional()
    .describe('The field that holds the trace id. Without it the whole line is searched'),
  delay: delay('2s'),
  timeout,
};

export const logs = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('file'),
    path: z.union([z.string(), z.array(z.string()).min(1)]),
    delay: delay('100ms'),
  }),
  z.strictObject({
    kind: z.literal('loki'),
    selector: z.string().regex(/^\{.+\}$/, 'expected a stream selector in quotes, such as \'{app="shop"}\''),
    tenant: z.string().optional(),
    ...server,
  }),
  z.strictObject({
    kind: z.enum(['elasticsearch', 'opensearch']),
    index: z.string().min(1),
    time: z.string().default('@timestamp').describe('The field that holds the time'),
    ...server,
  }),
  z.strictObject({ kind: z.literal('command'), command: program, delay: delay('100ms'), timeout }),
]);

export type LogSettings<Kind = string> = Extract<z.infer<typeof logs>, { kind: Kind }>;
