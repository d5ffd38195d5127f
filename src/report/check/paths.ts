import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';
import type { Project } from '../../profile/project.ts';
import type { Masker } from '../../secrets/masker.ts';
import { secretsFile } from '../../secrets/secrets.ts';
import { sessionIds } from '../../session/lookup.ts';
import { Session, sessionsFolder } from '../../session/session.ts';
import { LOCAL } from '../../support/local.ts';
import { inspectSession } from '../check.ts';
import { ownersOf } from '../folder.ts';
import { sessionsAt } from '../locate.ts';
import { registryFile } from '../registry.ts';
import { checkLinks } from './links.ts';
import { type Problem, problem } from './problem.ts';
import { checkSecrets, textIn } from './secrets.ts';

export interface Checked {
  sessions: number;
  files: number;
  problems: Problem[];
}

/** Not the user's text, or by design the one place for secret values. */
const isPassedOver = ({ root, profile }: Project, path: string): boolean =>
  ['.git', 'node_modules'].includes(basename(path)) ||
  [join(root, LOCAL), secretsFile(profile.secrets, root)].includes(path);

/** The files and the sessions at and below the given paths. */
function gather(project: Project, paths: string[]): { files: Set<string>; sessions: Map<string, string> } {
  const [files, sessions] = [new Set<string>(), new Map<string, string>()];
  const visit = (folder: string): void => {
    const ids = folder === sessionsFolder(project.root) ? sessionIds(project.root) : ownersOf(folder);
    for (const id of ids) sessions.set(id, folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (isPassedOver(project, path)) continue;
      if (entry.isDirectory()) visit(path);
      else if (entry.isFile()) files.add(path);
    }
  };
  for (const path of paths) {
    for (const id of sessionsAt(project.root, path)) sessions.set(id, path);
    if (statSync(path).isDirectory()) visit(path);
    else files.add(path);
  }
  return { files, sessions };
}

/** After a git merge, two findings may have the same ID until `qa render` gives the later one another. */
function twinIds(ids: { id: string; session: string }[]): Problem[] {
  const first = new Map<string, string>();
  return ids.flatMap(({ id, session }) => {
    const other = first.get(id);
    if (other !== undefined)
      return problem(`.qa/sessions/${session}`, `${id} names another finding too, in ${other}. Run \`qa render\`.`);
    first.set(id, session);
    return [];
  });
}

/** Checks the sessions among absolute `paths` against their journals, and every file there for secrets. */
export async function checkPaths(project: Project, paths: string[], masker: Masker): Promise<Checked> {
  const { root } = project;
  const named = (path: string): string => {
    const below = relative(root, path);
    return below.startsWith(`..${sep}`) ? path : below.replaceAll(sep, '/');
  };
  const { files, sessions } = gather(project, paths);
  const problems: Problem[] = [];
  const read = new Set<string>();
  const ids: { id: string; session: string }[] = [];
  for (const [id, place] of sessions) {
    const session = new Session(root, id);
    const rendered = !place.startsWith(sessionsFolder(root));
    if (rendered && !session.exists)
      problems.push(problem(named(place), `has no journal in .qa/sessions/${id}. Restore it from git.`));
    if (!existsSync(session.folder)) continue;
    const inspected = await inspectSession(project, session, masker);
    problems.push(...inspected.problems);
    for (const file of inspected.files) read.add(file);
    if (session.exists) ids.push(...session.state.findings.map((finding) => ({ id: finding.id, session: id })));
  }
  for (const path of files) {
    const file = named(path);
    const text = read.has(file) ? undefined : textIn(readFileSync(path));
    if (text === undefined) continue;
    read.add(file);
    problems.push(...(await checkSecrets(file, text, masker)));
    if (file === registryFile(project)) problems.push(...checkLinks(root, file, text));
  }
  return { sessions: sessions.size, files: read.size, problems: [...problems, ...twinIds(ids)] };
}
