import type { Project } from '../../profile/project.ts';
import { table, text } from '../../report/markdown.ts';
import type { Masker } from '../../secrets/masker.ts';
import { HEAD, openFeedback } from './feedback.ts';
import { everyIdentifier, projectNames } from './identifiers.ts';

/** The open feedback as an issue for the engine, with every identifier replaced by its kind. Empty if none is open. */
export async function upstreamDraft(project: Project, masker: Masker): Promise<string> {
  const cleaned = async (cell: string): Promise<string> => {
    const found = await everyIdentifier(cell, projectNames(project), masker);
    // The longest goes first, since another may be a part of it.
    found.sort((one, other) => (other.text?.length ?? 0) - (one.text?.length ?? 0));
    return found.reduce(
      (rest, { kind, text }) => (text ? rest.replaceAll(text, `(${kind})`) : '(held a secret)'),
      cell,
    );
  };
  const rows = await Promise.all(
    openFeedback(project.root).map(({ cells }) => Promise.all(cells.slice(0, HEAD.length).map(cleaned))),
  );
  return table(
    HEAD,
    rows.map((cells) => cells.map(text)),
  );
}
