import { NO_DEFINITIONS } from '../scenario/definitions.ts';
import { DEFINITION_KEYS, readDefinitions } from '../scenario/read/definitions.ts';
import type { Definitions } from '../scenario/scenario.ts';
import { suggestion } from '../scenario/spelling.ts';
import { knownKeys } from '../scenario/yaml/keys.ts';
import { parseYaml } from '../scenario/yaml/parse.ts';
import { Problems } from '../scenario/yaml/problems.ts';
import { readBySchema } from '../scenario/yaml/read-by-schema.ts';
import { type Entry, entriesOf, isBlank, jsonOf } from '../scenario/yaml/written.ts';
import { CONTRACT, type Profile, profileSchema } from './schema.ts';

const REFUSED = 'bad-profile';

/** A profile's text as settings and definitions. An empty one gives the defaults. */
export function parseProfile(text: string, file: string): { profile: Profile; definitions: Definitions } {
  const problems = new Problems(file);
  const [document, second] = text ? parseYaml(text, problems).filter((written) => !isBlank(written)) : [];
  if (second) problems.add(second.line, 'a second document starts here', 'Remove the line with ---.');
  const entries = (document && problems.at(1, () => entriesOf(document, 'a profile', 'language: en'))) ?? [];
  refuseNewer(entries, file);

  const settingKeys = Object.keys(profileSchema.shape);
  const keys = knownKeys(entries, [...settingKeys, ...DEFINITION_KEYS, '$schema'], { problems, of: 'the profile' });
  const { definitions } = readDefinitions(keys, NO_DEFINITIONS, { problems, live: false, lenient: false });
  const settings = [...keys].filter(([key]) => settingKeys.includes(key)).map(([key, entry]) => ({ ...entry, key }));
  const profile = readBySchema(profileSchema, { kind: 'map', line: 1, entries: settings }, problems);
  if (profile) checkPreferred(profile, keys.get('prefer'), problems);
  problems.refuse(REFUSED);
  return { profile: profile as Profile, definitions };
}

/** The keys of a newer contract may mean anything, so nothing else about such a profile is judged. */
function refuseNewer(entries: Entry[], file: string): void {
  const entry = entries.find(({ key }) => key.toLowerCase() === 'contract');
  const contract = entry && Number(jsonOf(entry.value));
  if (!entry || !contract || contract <= CONTRACT) return;
  const problems = new Problems(file);
  problems.add(
    entry.line,
    `the profile is on contract ${contract}, and this Proofmark knows ${CONTRACT}`,
    'Update Proofmark.',
  );
  problems.refuse(REFUSED);
}

function checkPreferred({ prefer, environments }: Profile, entry: Entry | undefined, problems: Problems): void {
  const names = environments === 'none' ? [] : Object.keys(environments);
  if (!entry || prefer === undefined || names.includes(prefer) || prefer === 'none') return;
  problems.add(
    entry.line,
    `prefer names "${prefer}", which is not under environments`,
    suggestion(prefer, names, 'Or remove prefer.'),
  );
}
