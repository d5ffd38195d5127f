import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { INSTALLS, isInstalled, planInstall } from '../../../harness/install/install.ts';
import { targetFor } from '../../../harness/install/target.ts';
import { rowOf } from '../../../harness/rows.ts';
import { editProfile } from '../../../profile/edit.ts';
import type { Project } from '../../../profile/project.ts';
import { CONTRACT } from '../../../profile/schema.ts';
import { sessionIds } from '../../../session/lookup.ts';
import { Session } from '../../../session/session.ts';
import { QaError } from '../../../support/errors.ts';
import { packageVersion } from '../../../support/package.ts';
import type { Env } from '../../../support/paths.ts';
import { type Check, check, tried } from './check.ts';

export function contractCheck({ root, hasProfile, profile, notices }: Project, fix: boolean): Check {
  if (!hasProfile) return check('profile', 'failed', 'there is none. Run `qa init`.');
  if (profile.contract >= CONTRACT) return check('profile', 'ok', `contract ${profile.contract}`);
  if (!fix) return check('profile', 'ok', `${notices.join(' ')} \`qa doctor --fix\` does that.`);
  editProfile(root, [{ path: ['contract'], value: CONTRACT }]);
  return check('profile', 'ok', `upgraded from contract ${profile.contract} to ${CONTRACT}`);
}

const release = (version: string): string => version.replace(/[-+].*/, '');
const isNewer = (version: string): boolean =>
  release(version).localeCompare(release(packageVersion()), 'en', { numeric: true }) > 0;

function versionIn(folder: string): string | undefined {
  const file = join(folder, 'package.json');
  return existsSync(file) ? rowOf(readFileSync(file, 'utf8'))?.version : undefined;
}

/** The engine is behind where this project has met a newer one. No registry is asked. */
export function engineChecks({ root, profile }: Project): Check[] {
  const clone = profile['engine-clone'] === 'none' ? undefined : resolve(root, profile['engine-clone']);
  const sessions = sessionIds(root).map((id) => new Session(root, id));
  const seen = [
    { version: clone && versionIn(clone), where: 'the engine clone has' },
    { version: versionIn(join(root, 'node_modules/proofmark')), where: "the project's node_modules has" },
    ...sessions
      .filter(({ exists }) => exists)
      .flatMap(({ id, state }) =>
        state.rounds.map(({ engine }) => ({ version: engine, where: `${id} was tested with` })),
      ),
  ];
  const newer = seen.find(({ version }) => version && isNewer(version));
  const behind = newer && `${packageVersion()} is behind: ${newer.where} ${newer.version}. Update Proofmark.`;
  const engine = check(
    'engine',
    behind ? 'failed' : 'ok',
    behind ?? `${packageVersion()}; this project has met none newer`,
  );
  if (!clone) return [engine, check('engine-clone', 'none', 'engine lessons go to .qa/feedback.md')];
  const usable = existsSync(join(clone, '.git')) && existsSync(join(clone, 'engine/lessons'));
  return [
    engine,
    check('engine-clone', usable ? 'ok' : 'failed', usable ? clone : `${clone} is no git checkout of Proofmark`),
  ];
}

/** Whether what `qa install` wrote is what this engine would write. */
export async function installChecks(root: string, env: Env): Promise<Check[]> {
  const targets = (['project', 'user'] as const).map((scope) => targetFor(scope, root, env));
  const installed = targets.flatMap((target) =>
    INSTALLS.filter((name) => isInstalled(name, target)).map((name) => ({ name, target })),
  );
  if (installed.length === 0)
    return [check('harness', 'none', '`qa install HARNESS` adds the skills, as the plugin does')];
  const checks = installed.map(({ name, target }) =>
    tried(`harness ${name}`, async () => {
      const stale = planInstall(name, target).find(({ action }) => action === 'created' || action === 'updated');
      const again = `Run \`qa install ${name}${target.scope === 'user' ? ' --user' : ''}\`.`;
      if (stale) throw new QaError('stale-install', `${stale.path} is out of date.`, again);
      return `its files are up to date (${target.scope})`;
    }),
  );
  return Promise.all(checks);
}
