import { join } from 'node:path';
import { userNamesOf } from '../scenario/kinds.ts';
import { secretsOf } from '../scenario/variables.ts';
import type { Masker } from '../secrets/masker.ts';
import { openSecrets } from '../secrets/secrets.ts';
import { readText } from '../support/files.ts';
import { type Env, projectRoot } from '../support/paths.ts';
import { contractNotices } from './contract.ts';
import { PROFILE_FILE, profileFile } from './file.ts';
import { parseProfile } from './parse.ts';
import type { Project } from './project.ts';
import { readQuirks, withQuirks } from './quirks.ts';

/** The project that `cwd` lies in. A profile with problems is refused with all of them. */
export function loadProject({ cwd, env, masker }: { cwd: string; env: Env; masker: Masker }): Project {
  const root = projectRoot(cwd);
  const file = profileFile(root);
  const { profile, definitions } = parseProfile(file ? readText(join(root, file), file) : '', file ?? PROFILE_FILE);
  for (const name of userNamesOf(definitions.actors)) masker.expose(name);
  const secrets = openSecrets(profile.secrets, { root, env, masker });
  // Reading a secret tells the masker of it, which must know it before any text is cut or printed.
  for (const name of secretsOf(definitions)) secrets.get(name);
  const quirks = readQuirks(root);
  return {
    root,
    hasProfile: file !== undefined,
    profile: withQuirks(profile, quirks),
    quirks,
    definitions,
    secrets,
    notices: contractNotices(profile.contract),
  };
}
