import { posix } from 'node:path';
import type { Project } from '../profile/project.ts';
import type { SessionState } from '../session/state.ts';
import { verdictSoFar } from '../session/verdicts.ts';
import { clip } from '../support/text.ts';
import type { Captions } from './captions.ts';
import { REPORT } from './documents/index.ts';
import { leftoversOf } from './facts/loose-ends.ts';
import { dateOf, headlineOf, titleOf } from './facts/round.ts';
import { some } from './facts/wording.ts';
import { viewsFolder } from './folder.ts';
import type { Entry, Ledger } from './ledger.ts';
import { link, text } from './markdown.ts';

/** The `README.md` beside the dated folders. */
export const registryFile = (project: Project): string => posix.join(viewsFolder(project), 'README.md');

export const registryOf = (project: Project, c: Captions): Ledger => ({
  file: registryFile(project),
  opening: `# ${text(c('registry'))}\n\n${text(c('registry.opening'))}`,
  head: [c('task'), c('registry.round'), c('verdict'), c('registry.left'), c('registry.folder')].map(text),
});

export function registryEntry(project: Project, state: SessionState, folder: string, c: Captions): Entry {
  const { round, task } = state;
  const title = clip(titleOf(state), 100);
  const verdict = c(`verdict.${verdictSoFar(state)}`);
  const below = posix.relative(`/${viewsFolder(project)}`, `/${folder}`);
  return {
    key: state.id,
    session: state.id,
    at: round.deliveredAt ?? round.openedAt,
    cells: [
      task.url ? link(title, task.url) : text(title),
      `${dateOf(round)} (R${round.number})`,
      round.deliveredAt ? `**${text(verdict)}**. ${text(headlineOf(state, c))}` : text(c('round.unfinished')),
      text(clip(some(leftoversOf(state, c), c, 2), 160) || '—'),
      link(below, `${below}/${REPORT}`),
    ],
  };
}
