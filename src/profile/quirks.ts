import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { Quirk } from '../model/quirk.ts';
import { parseDuration } from '../scenario/duration.ts';
import { parseTarget } from '../scenario/parse-target.ts';
import { parseRequest } from '../scenario/request.ts';
import { parseYaml } from '../scenario/yaml/parse.ts';
import { Problems } from '../scenario/yaml/problems.ts';
import { readBySchema } from '../scenario/yaml/read-by-schema.ts';
import { isBlank } from '../scenario/yaml/written.ts';
import { messageOf, QaError } from '../support/errors.ts';
import { readText } from '../support/files.ts';
import { oneLine } from '../support/text.ts';
import type { Profile } from './schema.ts';

export const QUIRKS = '.qa/quirks.yaml';

const readBy = (parse: (text: string) => unknown) =>
  z.string().superRefine((text, context) => {
    try {
      parse(text);
    } catch (error) {
      context.addIssue(error instanceof QaError ? `${error.message}. ${error.next}` : messageOf(error));
    }
  });

const common = { why: z.string().transform(oneLine).pipe(z.string().min(1).max(400)), date: z.iso.date().optional() };
const status = z.literal([408, 425, 429, 500, 502, 503, 504]);
/** With these a server says that it did nothing, so a write may be sent again. */
const NOT_DONE = [429, 503];

export const quirkSchema = z.discriminatedUnion('kind', [
  z
    .strictObject({
      kind: z.literal('server'),
      start: z.string().optional(),
      ready: z.string().startsWith('/').optional(),
      ...common,
    })
    .refine(({ start, ready }) => start || ready, 'give start or ready'),
  z.strictObject({ kind: z.literal('port'), port: z.number().int().min(1).max(65_535), ...common }),
  z.strictObject({ kind: z.literal('timing'), on: z.string().min(3), within: readBy(parseDuration), ...common }),
  z.strictObject({ kind: z.literal('auth'), headers: z.record(z.string().regex(/^[\w-]+$/), z.string()), ...common }),
  z.strictObject({
    kind: z.literal('noise'),
    text: z.string().min(8, 'give enough of the message to tell it from others'),
    ...common,
  }),
  z
    .strictObject({
      kind: z.literal('retry'),
      on: readBy(parseRequest),
      status: z
        .union([status, z.array(status).min(1)], '408, 425, 429, 500, 502, 503 or 504')
        .transform((given) => [given].flat()),
      times: z.number().int().min(1).max(3).default(1),
      ...common,
    })
    .refine(
      ({ on, status }) => /^(GET|HEAD) /i.test(on) || [status].flat().every((each) => NOT_DONE.includes(each)),
      'a write is sent again only after 429 or 503; any other failure of it is a finding',
    ),
  z.strictObject({ kind: z.literal('tool'), dismiss: readBy(parseTarget), ...common }),
]);

/** What a quirk is about. A later one on the same subject replaces the earlier. */
export function subjectOf(quirk: Quirk): string {
  switch (quirk.kind) {
    case 'server':
      return `server ${quirk.start ? 'start' : 'ready'}`;
    case 'port':
      return 'port';
    case 'auth':
      return `auth ${Object.keys(quirk.headers).join(', ')}`;
    case 'noise':
      return `noise ${quirk.text}`;
    case 'tool':
      return `tool ${quirk.dismiss}`;
    case 'timing':
    case 'retry':
      return `${quirk.kind} ${quirk.on}`;
  }
}

export function parseQuirks(text: string): Quirk[] {
  const problems = new Problems(QUIRKS);
  const quirks = parseYaml(text, problems)
    .filter((document) => !isBlank(document))
    .flatMap((document) => readBySchema(z.array(quirkSchema), document, problems) ?? [])
    .map((quirk): Quirk => ({ ...quirk, date: quirk.date ?? '' }));
  problems.refuse('bad-quirks');
  return [...new Map(quirks.map((quirk) => [subjectOf(quirk), quirk])).values()];
}

export const readQuirks = (root: string): Quirk[] =>
  existsSync(join(root, QUIRKS)) ? parseQuirks(readText(join(root, QUIRKS), QUIRKS)) : [];

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** The profile with its `server` and `port` quirks applied. They concern its usual environment on this machine. */
export function withQuirks(profile: Profile, quirks: Quirk[]): Profile {
  if (profile.environments === 'none') return profile;
  const local = Object.entries(profile.environments).filter(([, { url }]) => LOOPBACK.test(new URL(url).hostname));
  const [name, settings] = local.find(([known]) => known === profile.prefer) ?? local[0] ?? [];
  if (!name || !settings) return profile;
  const changed = { ...settings };
  for (const quirk of quirks) {
    if (quirk.kind === 'port')
      changed.url = changed.url.replace(/^(\w+:\/\/[^/]+?)(:\d+)?(?=\/|$)/, `$1:${quirk.port}`);
    if (quirk.kind === 'server')
      [changed.start, changed.ready] = [quirk.start ?? changed.start, quirk.ready ?? changed.ready];
  }
  return { ...profile, environments: { ...profile.environments, [name]: changed } };
}
