import type { Project } from '../../profile/project.ts';
import { QaError } from '../../support/errors.ts';
import { gitOutput } from '../git.ts';
import { qaFiles } from '../open/tree-hash.ts';
import type { Caller } from '../part.ts';

/** What is to be merged: all that differs from the base branch, committed or not, without QA's own files. */
export interface Change {
  files: string[];
  /** Names and addresses, in lower case. */
  authors: string[];
  diff(): Promise<string>;
}

const USUAL_BASES = ['origin/HEAD', 'origin/main', 'origin/master', 'main', 'master'];

/** The names by which one person goes: `Name <1+login@host>` gives the name, the address and the login. */
export function namesOf(person: string): string[] {
  const parts = person
    .toLowerCase()
    .normalize()
    .split(/[<>]/)
    .map((part) => part.trim().replace(/^@/, '').replace(/\s+/g, ' '));
  return parts.flatMap((part) => [part, /^(?:\d+\+)?(.+)@/.exec(part)?.[1] ?? '']).filter(Boolean);
}

/** Nothing outside git. Where the branch has no commits of its own and nothing is edited, it is the last commit. */
export async function changeOf(
  project: Project,
  { env }: Caller,
  named: string | undefined,
): Promise<Change | undefined> {
  const git = async (...args: string[]): Promise<string | undefined> =>
    (await gitOutput(args, { cwd: project.root, env }))?.replace(/\n$/, '');
  const head = await git('rev-parse', '--verify', 'HEAD');
  if (!head) return undefined;
  const target = env.GITHUB_BASE_REF || env.CI_MERGE_REQUEST_TARGET_BRANCH_NAME;
  let base: string | undefined;
  for (const name of named ? [named] : [...(target ? [`origin/${target}`] : []), ...USUAL_BASES]) {
    base ??= await git('merge-base', '--end-of-options', name, head);
  }
  if (!base && named) {
    throw new QaError(
      'no-base',
      `${named} shares no commit with this checkout.`,
      'Fetch it with its history, or name another with --base.',
    );
  }
  if (!base) return undefined;

  const isQa = qaFiles(project);
  const listed = async (...args: string[]): Promise<string[]> =>
    ((await git(...args)) ?? '').split('\0').filter((path) => path && !isQa(path));
  const since = (commit: string): Promise<string[]> =>
    listed('diff', '-z', '--name-only', '--no-renames', '--relative', commit);
  const untracked = await listed('ls-files', '-z', '--others', '--exclude-standard');
  const edited = untracked.length + (await since(head)).length > 0;
  const from = base === head && !edited ? await git('rev-parse', '--verify', 'HEAD~') : base;

  const format = '--format=%an <%ae>%n%aN <%aE>%n%(trailers:key=Co-authored-by,valueonly)';
  const people = ((await git('log', format, from ? `${from}..${head}` : head)) ?? '').split('\n');
  if (edited) people.push((await git('config', 'user.name')) ?? '', (await git('config', 'user.email')) ?? '');
  const tracked = from ? await since(from) : await listed('ls-files', '-z');
  return {
    files: [...tracked, ...untracked],
    authors: [...new Set(people.flatMap(namesOf))],
    async diff() {
      const against = from ? ['diff', from] : ['show', '--format='];
      const excluded = ['.qa', project.profile.sessions].map((folder) => `:(exclude)${folder}`);
      const patch = (await git(...against, '--no-ext-diff', '--relative', '--', '.', ...excluded)) ?? '';
      return [patch, ...untracked.map((path) => `New file, not yet in git: ${path}`)].join('\n');
    },
  };
}
