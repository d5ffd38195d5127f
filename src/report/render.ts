import { existsSync, readdirSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import type { Project } from '../profile/project.ts';
import type { Session } from '../session/session.ts';
import type { SessionState } from '../session/state.ts';
import { writeWhole } from '../support/files.ts';
import { type Captions, captionsOf } from './captions.ts';
import { documentsOf, REPORT } from './documents/index.ts';
import { placeOf, viewsFolder } from './folder.ts';
import { type Entry, updateLedger } from './ledger.ts';
import { withViews } from './lock.ts';
import { link, text } from './markdown.ts';
import { move } from './move.ts';
import { copyOf, readPicture, SCREENSHOTS, screenshotsOf } from './pictures.ts';
import { portable } from './portable.ts';
import { registryEntry, registryOf } from './registry.ts';
import { readSeal } from './seal.ts';
import { isAside, ViewWriter } from './write.ts';

/** Paths are from the project's root. */
export interface Rendered {
  folder: string;
  report: string;
  /** What the user should hear about, such as a hand edit that was kept aside. */
  notices: string[];
}

/** With these, git joins two branches' renderings and does not stop at a conflict. */
const ATTRIBUTES = `# After a merge, \`qa render\` writes these again from the journals.
/README.md merge=union
/[0-9]*/**/[0-9]*-*.md merge=union
`;

/** Globs for what is rendered from the journals. It is most of a long history, and would be rendered back as it was. */
const renderedIn = (views: string): string[] =>
  ['[0-9]-[a-z]*.md', '[0-9][0-9]-[a-z]*.md'].map((name) =>
    posix.join(views.replace(/[*?[\\]/g, '\\$&'), '[0-9]*_*', name),
  );

/** The files that a session's folder should hold, by name. */
export function dueDocuments(root: string, state: SessionState, folder: string, c: Captions): Map<string, string> {
  const path = join(root, folder);
  const linkTo = (label: string, file: string): string =>
    existsSync(join(root, file)) ? link(label, relative(path, join(root, file)).replaceAll(sep, '/')) : text(label);
  return documentsOf({ state, c, linkTo, screenshot: (picture) => copyOf(path, picture) });
}

function writeFolder(writer: ViewWriter, session: Session, state: SessionState, folder: string, c: Captions): void {
  const path = join(writer.root, folder);
  for (const { picture, file } of screenshotsOf(state, path)) {
    const bytes = readPicture(session, path, picture);
    if (bytes) writer.picture(posix.join(folder, file), bytes);
  }
  const documents = dueDocuments(writer.root, state, folder, c);
  for (const [name, content] of documents) writer.view(posix.join(folder, name), content);
  for (const name of readdirSync(path).filter(
    (one) => /^\d.*\.md$/.test(one) && !documents.has(one) && !isAside(one),
  )) {
    const file = posix.join(folder, name);
    if (readSeal(String(writer.read(file)))?.owner === state.id) writer.retire(file);
  }
  writer.tidy(folder);
  writer.tidy(posix.join(folder, SCREENSHOTS));
}

/** Writes each session's dated folder and its row of the registry. A folder takes the date of its last round. */
export function renderSessions(
  project: Project,
  sessions: Session[],
): Promise<{ folders: string[]; notices: string[] }> {
  const { root } = project;
  const c = captionsOf(project);
  const views = viewsFolder(project);
  return withViews(root, () => {
    const writer = new ViewWriter(root);
    const [folders, entries]: [string[], Entry[]] = [[], []];
    move(root, []);
    for (const session of sessions) {
      const state = portable(session.state, root);
      const { folder, earlier } = placeOf(project, state);
      for (const from of earlier) move(root, [{ from, to: folder }], renderedIn(views));
      writeFolder(writer, session, state, folder, c);
      folders.push(folder);
      entries.push(registryEntry(project, state, folder, c));
    }
    updateLedger(
      writer,
      registryOf(project, c),
      sessions.map(({ id }) => id),
      entries,
    );
    const attributes = join(root, views, '.gitattributes');
    if (sessions.length && !existsSync(attributes)) writeWhole(attributes, ATTRIBUTES);
    writer.tidy(views);
    return { folders, notices: c.notice ? [c.notice, ...writer.notices] : writer.notices };
  });
}

export async function renderSession(project: Project, session: Session): Promise<Rendered> {
  const { folders, notices } = await renderSessions(project, [session]);
  const [folder = ''] = folders;
  return { folder, report: posix.join(folder, REPORT), notices };
}
