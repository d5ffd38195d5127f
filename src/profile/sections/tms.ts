import * as z from 'zod';
import { serviceUrl, timeout, tokenName } from './service.ts';

export const CASES_FOLDER = 'docs/test-cases';

const id = z.number().int().positive();

const hosted = {
  token: tokenName,
  write: z.boolean().default(false).describe('Whether cases and results may be written'),
  timeout,
};

export const tms = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('markdown'), path: z.string().default(CASES_FOLDER) }),
  z.strictObject({
    kind: z.literal('testrail'),
    url: serviceUrl,
    user: z.string(),
    project: id,
    suite: id.optional().describe('Needed where the project has several suites'),
    section: id.describe('Where new cases go'),
    template: id.default(2).describe('A template with separate steps'),
    ...hosted,
  }),
  z.strictObject({
    kind: z.literal('qase'),
    url: serviceUrl.default('https://app.qase.io'),
    api: serviceUrl.default('https://api.qase.io'),
    project: z.string().regex(/^\w+$/, 'expected the code of the project, such as SHOP'),
    suite: id.optional().describe('Where new cases go'),
    ...hosted,
  }),
]);

export type TmsSettings<Kind = string> = Extract<z.infer<typeof tms>, { kind: Kind }>;
