import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, posix, relative } from 'node:path';
import type { Project } from '../profile/project.ts';
import type { Masker } from '../secrets/masker.ts';
import type { Session } from '../session/session.ts';
import { checkDocuments } from './check/documents.ts';
import { checkEvidence } from './check/evidence.ts';
import { checkLinks } from './check/links.ts';
import { type Problem, problem, problemLine } from './check/problem.ts';
import { checkSecrets, textIn } from './check/secrets.ts';
import { placeOf } from './folder.ts';
import { filesBelow } from './mentions.ts';
import { portable } from './portable.ts';
import { isAside } from './write.ts';

/** The journals and scenario files, which are committed too. */
function truthFiles(session: Session): string[] {
  const below = (folder: string): string[] =>
    readdirSync(join(session.root, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = posix.join(folder, entry.name);
      return !entry.isDirectory() ? [path] : entry.name === 'evidence' ? [] : below(path);
    });
  return below(`.qa/sessions/${session.id}`);
}

/** Everything that is wrong with a session, and the files that were read to say so. */
export async function inspectSession(
  project: Project,
  session: Session,
  masker?: Masker,
): Promise<{ problems: Problem[]; files: string[] }> {
  const { root } = project;
  const problems = session.damage.map((damage) => {
    const [, file = '', line, cause] = /^(.*):(\d+) {2}(.*)$/s.exec(damage) ?? [];
    return problem(relative(root, file), `${cause}. Restore the journal from git.`, Number(line));
  });
  const files = truthFiles(session);
  if (session.exists) {
    const state = portable(session.state, root);
    const { folder: due, earlier } = placeOf(project, state);
    const folder = existsSync(join(root, due)) ? due : (earlier[0] ?? due);
    for (const other of earlier) problems.push(problem(other, `belongs in ${due}. Run \`qa render\`.`));
    problems.push(...checkDocuments(project, state, folder), ...checkEvidence(session, folder));
    files.push(...filesBelow(root, folder));
  }
  for (const file of files) {
    const text = textIn(readFileSync(join(root, file)));
    if (text === undefined) continue;
    if (file.endsWith('.md') && !isAside(file)) problems.push(...checkLinks(root, file, text));
    problems.push(...(await checkSecrets(file, text, masker)));
  }
  return { problems, files };
}

/** What keeps a session's report from being delivered, one line each. */
export const checkSession = async (project: Project, session: Session): Promise<string[]> =>
  (await inspectSession(project, session)).problems.filter(({ level }) => level === 'problem').map(problemLine);
