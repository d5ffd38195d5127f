import { createHash } from 'node:crypto';
import { join } from 'node:path';
import type { Project } from '../../profile/project.ts';
import type { Session } from '../../session/session.ts';
import { type CaptionKey, captionsOf } from '../captions.ts';
import { titleOf } from '../facts/round.ts';
import { placeOf } from '../folder.ts';
import { portable } from '../portable.ts';
import { evidenceReader } from './evidence.ts';
import { findingsOf } from './findings.ts';
import script from './follow-links.ts?script';
import { type Content, Html, html } from './html.ts';
import { notesOf } from './notes.ts';
import { header, requirementsOf } from './overview.ts';
import type { Page } from './parts.ts';
import { historyOf, revisionsOf } from './rounds.ts';
import { scenariosOf } from './scenarios.ts';
import style from './style.css';

const hashOf = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

/** The page can load nothing, and run nothing but its own script. */
const POLICY = `default-src 'none'; img-src data:; style-src ${hashOf(style)}; script-src ${hashOf(script)}`;

function sectionsOf(page: Page): [CaptionKey, Content][] {
  const findings = findingsOf(page);
  const scenarios = scenariosOf(page, true);
  const filter = html`<label class="soft"><input type="checkbox" id="only-problems"> ${page.c('viewer.only-problems')}</label>`;
  const sections: [CaptionKey, Content][] = [
    ['findings', findings],
    ['requirements', requirementsOf(page)],
    ['scenarios', scenarios && html`<div class="stack">${filter}${scenarios}</div>`],
    ['history', historyOf(page)],
    ['revisions', revisionsOf(page)],
    ['viewer.notes', notesOf(page)],
  ];
  return sections.filter(([, body]) => body);
}

/** A session as one HTML document that needs no other file. */
export function viewerOf(project: Project, session: Session): string {
  const state = portable(session.state, project.root);
  const c = captionsOf(project);
  const { folder, earlier } = placeOf(project, state);
  const page: Page = { state, c, ...evidenceReader(session, join(project.root, earlier[0] ?? folder)) };
  const sections = sectionsOf(page);
  return html`<!doctype html>
    <html lang="${c.language}">
    <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <title>${titleOf(state)} · ${c('report')}</title>
    <style>${new Html(style)}</style>
    </head>
    <body>
    ${header(page)}
    <nav aria-label="${c('viewer.sections')}">${sections.map(([key]) => html`<a href="#${key}">${c(key)}</a>`)}</nav>
    <main>${sections.map(([key, body]) => html`<section id="${key}"><h2>${c(key)}</h2>${body}</section>`)}</main>
    <footer>${c('viewer.footer', { id: state.id })}</footer>
    <script>${new Html(script)}</script>
    </body>
    </html>
  `.markup;
}
