import * as z from 'zod';
import { program, serviceUrl, timeout, tokenName } from './service.ts';

const common = {
  write: z.boolean().default(false).describe('Whether comments and bug reports may be posted'),
  modes: z
    .record(z.string(), z.enum(['full', 'automation', 'smoke']))
    .default({})
    .describe('The mode of a round, by the status or a label of its task'),
  timeout,
};

const hosted = { ...common, token: tokenName.optional() };
const repository = z.string().regex(/^[\w.-]+(\/[\w.-]+)+$/, 'expected a path such as team/shop');
const projectKey = z.string().regex(/^[A-Za-z]\w*$/, 'expected the letters that start its keys, such as SHOP');
const api = serviceUrl.optional().describe('The address of the API, where it is not the usual one');

export const tracker = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('github'),
    url: serviceUrl.default('https://github.com'),
    api,
    project: repository,
    ...hosted,
  }),
  z.strictObject({
    kind: z.literal('gitlab'),
    url: serviceUrl.default('https://gitlab.com'),
    project: repository,
    ...hosted,
  }),
  z.strictObject({ kind: z.enum(['gitea', 'forgejo']), url: serviceUrl, project: repository, ...hosted }),
  z.strictObject({
    kind: z.literal('jira'),
    url: serviceUrl,
    api,
    project: projectKey,
    user: z.string().optional().describe('The e-mail address that a Jira Cloud token belongs to'),
    edition: z.enum(['cloud', 'data-center']).optional(),
    fields: z.array(z.string()).default([]).describe('More fields that hold criteria, by name or id'),
    'bug-type': z.string().default('Bug'),
    ...hosted,
  }),
  z.strictObject({
    kind: z.literal('linear'),
    url: serviceUrl.default('https://linear.app'),
    api: serviceUrl.default('https://api.linear.app'),
    project: projectKey,
    ...hosted,
  }),
  z.strictObject({
    kind: z.literal('command'),
    command: program,
    limit: z.number().int().min(500).default(30_000).describe('The most characters that one post may have'),
    ...common,
  }),
]);

export type TrackerSettings<Kind = string> = Extract<z.infer<typeof tracker>, { kind: Kind }>;
