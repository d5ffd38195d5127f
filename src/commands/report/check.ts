import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as z from 'zod';
import { loadProject } from '../../profile/load.ts';
import { type Checked, checkPaths } from '../../report/check/paths.ts';
import { problemLine } from '../../report/check/problem.ts';
import { viewsFolder } from '../../report/folder.ts';
import { sessionsFolder } from '../../session/session.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { nearest, projectRoot } from '../../support/paths.ts';
import { plural } from '../../support/text.ts';
import { type Context, command } from '../command.ts';

/** A path may lie in another project, whose journals it is then checked against. */
function byProject(paths: string[], cwd: string): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const given of paths) {
    const path = resolve(cwd, given);
    if (!given || !existsSync(path))
      throw new QaError('no-such-path', `${given}: there is no such file or folder.`, 'Check the path.');
    const root = nearest(statSync(path).isDirectory() ? path : dirname(path), '.qa', '.git') ?? projectRoot(cwd);
    groups.set(root, [...(groups.get(root) ?? []), path]);
  }
  return groups;
}

async function checkProject(root: string, paths: string[], context: Context): Promise<Checked> {
  const project = loadProject({ ...context, cwd: root });
  const usual = [sessionsFolder(root), join(root, viewsFolder(project))].filter((path) => existsSync(path));
  return checkPaths(project, paths.length ? paths : usual, context.masker);
}

export default command({
  name: 'check',
  description: 'Check sessions against their journals, and any file for secrets',
  help: 'For a session it checks the rendered files, the hashes of evidence, links and secrets. A problem is exit 1.',
  effect: 'read',
  input: z.object({ paths: z.array(z.string()).default([]).describe('Files or folders; by default every session') }),
  positionals: ['paths'],
  async run({ paths }, context) {
    const groups = paths.length ? byProject(paths, context.cwd) : new Map([[projectRoot(context.cwd), []]]);
    const checked: Checked = { sessions: 0, files: 0, problems: [] };
    for (const [root, own] of groups) {
      const { sessions, files, problems } = await checkProject(root, own, context);
      checked.sessions += sessions;
      checked.files += files;
      checked.problems.push(...problems);
    }
    if (checked.files === 0 && checked.problems.length === 0) {
      const cause = paths.length
        ? `${paths.join(', ')}: there is no text to check.`
        : 'This project has no session to check.';
      throw new QaError('nothing-to-check', cause, 'Name a session folder or a text file: `qa check PATH`.');
    }
    const [problems, notes] = ['problem', 'note'].map((level) => checked.problems.filter((one) => one.level === level));
    const scope = `${checked.sessions ? `${plural(checked.sessions, 'session')} and ` : ''}${plural(checked.files, 'file')}`;
    const total = `Checked ${scope}: ${problems?.length ? plural(problems.length, 'problem') : 'no problems'}.`;
    return {
      exit: problems?.length ? EXIT.failed : EXIT.done,
      text: [...checked.problems.map(problemLine), total].join('\n'),
      json: { sessions: checked.sessions, files: checked.files, problems, notes },
    };
  },
});
