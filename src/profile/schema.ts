import * as z from 'zod';
import { autotests } from './sections/autotests.ts';
import { browser } from './sections/browser.ts';
import { environments } from './sections/environments.ts';
import { gate } from './sections/gate.ts';
import { logs } from './sections/logs.ts';
import { tms } from './sections/tms.ts';
import { tracker } from './sections/tracker.ts';

export const CONTRACT = 1;

/** A capability that is `none` when its key is missing. */
const capability = <S extends z.ZodType>(schema: S) => z.union([z.literal('none'), schema]).default('none' as never);

/** The profile without its actors, fixtures, flows and targets, which the scenario loader reads. */
export const profileSchema = z.strictObject({
  contract: z.number().int().default(CONTRACT),
  language: z.string().default('en'),
  sessions: z.string().default('docs/test-sessions'),
  environments: capability(environments),
  prefer: z.string().optional(),
  tracker: capability(tracker),
  tms: capability(tms),
  logs: capability(logs),
  autotests: capability(autotests),
  browser: z.union([z.literal('none'), browser]).default('auto'),
  gate: gate.prefault({}),
  cases: z.enum(['upfront', 'inline', 'none']).default('inline'),
  review: z.enum(['light', 'full']).default('light'),
  executors: z.union([z.literal(1), z.literal(2)]).default(1),
  secrets: z.string().default('env'),
  knowledge: z.string().default('none'),
  'engine-clone': z.string().default('none'),
  commands: z.enum(['allow', 'deny', 'none']).default('none'),
});

export type Profile = z.infer<typeof profileSchema>;
