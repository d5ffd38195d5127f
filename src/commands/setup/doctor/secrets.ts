import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { profileFile } from '../../../profile/file.ts';
import type { Project } from '../../../profile/project.ts';
import { secretsOf } from '../../../scenario/variables.ts';
import { scanText } from '../../../secrets/scan.ts';
import { readText } from '../../../support/files.ts';
import { runProgram } from '../../../support/run-program.ts';
import type { Context } from '../../command.ts';
import { addToGitignore } from '../gitignore.ts';
import { type Check, check } from './check.ts';

function valuesCheck({ profile, definitions, secrets }: Project): Check {
  const names = secretsOf(definitions);
  const unset = names.filter((name) => !secrets.get(name)).join(', ');
  if (profile.secrets === 'none' && !unset) return check('secrets', 'none', 'a scenario that needs one is blocked');
  const place = profile.secrets === 'env' ? 'the environment' : profile.secrets;
  if (profile.secrets === 'none') return check('secrets', 'failed', `they are none, and the profile uses ${unset}`);
  if (unset) return check('secrets', 'failed', `not set: ${unset}. Give each a value in ${place}.`);
  return check('secrets', 'ok', names.length > 0 ? `set: ${names.join(', ')}` : 'the profile uses none');
}

async function gitCheck({ root, profile }: Project, fix: boolean, { env }: Context): Promise<Check[]> {
  const file = relative(root, resolve(root, profile.secrets)).replaceAll(sep, '/');
  if (['env', 'none'].includes(profile.secrets.toLowerCase()) || file.startsWith('../') || isAbsolute(file)) return [];
  const git = async (...args: string[]) => (await runProgram(['git', ...args], { cwd: root, env })).exit === 0;
  const said = (state: Check['state'], detail: string): Check[] => [check('secrets in git', state, detail)];
  if (!(await git('rev-parse').catch(() => false))) return said('unverified', 'this is no git repository');
  if (await git('--literal-pathspecs', 'ls-files', '--error-unmatch', '--', file)) {
    return said('failed', `git tracks ${file}. Run \`git rm --cached ${file}\`, and change each secret in it.`);
  }
  const ignored = (): Promise<boolean> => git('check-ignore', '-q', '--', file);
  if (await ignored()) return said('ok', `git ignores ${file}`);
  if (fix) addToGitignore(root, `/${file.replace(/[\\*?[\]]/g, '\\$&')}`);
  if (fix && (await ignored())) return said('ok', `added ${file} to .gitignore`);
  return said('failed', `git does not ignore ${file}. \`qa doctor --fix\` adds it to .gitignore.`);
}

async function profileCheck({ root }: Project, { masker }: Context): Promise<Check[]> {
  const file = profileFile(root);
  const found = file ? await scanText(readText(join(root, file)), file, masker) : [];
  const remedy = 'Write {{secret.NAME}} in its place.';
  return found.map(({ line, kind }) =>
    check('secrets in git', 'failed', `${file}:${line} holds a secret (${kind}). ${remedy}`),
  );
}

/** Whether each secret that the profile names has a value, and none can reach git. */
export const secretChecks = async (project: Project, fix: boolean, context: Context): Promise<Check[]> => [
  valuesCheck(project),
  ...(await gitCheck(project, fix, context)),
  ...(await profileCheck(project, context)),
];
