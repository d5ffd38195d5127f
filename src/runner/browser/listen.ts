import type { ConsoleMessage, Dialog, Frame, Page, Request } from 'playwright-core';
import { PAGE_SCRIPT } from './ask.ts';
import { ignore } from './errors.ts';
import { guardPage } from './network.ts';
import { NOTE_MARK, type Note } from './page/protocol.ts';
import type { Scene } from './scene.ts';

// Turns the browser's events into the state of a scene.

/** The request itself is observed, with more detail. */
const ECHO_OF_REQUEST = /^Failed to load resource/;

function onNote(scene: Scene, note: Note, page: Page | null): void {
  const { action } = scene;
  if (note.kind === 'request') scene.traffic.announce(note);
  else if (note.kind === 'worker') scene.traffic.workers.add(note.url);
  else if (note.kind === 'effect') action.hadEffect ||= note.action === action.id;
  else if (note.kind === 'landed') action.landed = true;
  else if (note.kind === 'leaving' && page === scene.page) scene.leavingSince = Date.now();
  else if (note.kind === 'alert') scene.observe('alert', note.text);
  else if (note.kind === 'invalid' && !(action.step && 'invalid' in action.step)) {
    scene.observe('note', `the browser refused the form at ${note.text}`);
  }
}

function onConsole(scene: Scene, message: ConsoleMessage): void {
  const text = message.text();
  if (text.startsWith(NOTE_MARK)) onNote(scene, JSON.parse(text.slice(NOTE_MARK.length)), message.page());
  else if (message.type() === 'error' && !ECHO_OF_REQUEST.test(text)) scene.observe('console-error', text);
  else return;
  scene.wake();
}

function onDialog(scene: Scene, dialog: Dialog): void {
  // In a window that a person uses, the dialogs are theirs.
  if (scene.options.visible && scene.action.settled) return;
  const { action } = scene;
  const step = action.settled || action.step?.kind === 'stub' ? undefined : action.step;
  const leaving = dialog.type() === 'beforeunload';
  // A step that says to leave the page means it.
  const answer =
    step?.dialog ?? (leaving && ['open', 'reload', 'back'].includes(step?.kind ?? '') ? 'accept' : 'dismiss');
  const what = leaving ? 'leave-page prompt' : `${dialog.type()} "${scene.line(dialog.message())}"`;
  const text = `${what} ${answer}ed`;
  action.dialogs++;
  action.caused('dialog', text);
  if (!step?.dialog) scene.observe('dialog', text);
  if (answer === 'dismiss') scene.leavingSince = undefined;
  const answering = answer === 'accept' ? dialog.accept(step?.answer ?? dialog.defaultValue()) : dialog.dismiss();
  void answering.catch(ignore).then(() => scene.wake());
}

function onNavigated(scene: Scene, frame: Frame): void {
  const fresh = scene.traffic.navigated(frame);
  const { action } = scene;
  if (frame === scene.page.mainFrame()) {
    action.newPage ||= fresh;
    if (fresh) scene.leavingSince = undefined;
    const moved = fresh || frame.url().replace(/#$/, '') !== action.urlBefore.replace(/#$/, '');
    const text = scene.line(scene.path(frame.url()), 200);
    const told = action.effects.findLast(({ kind }) => kind === 'navigation')?.text === text;
    if (moved && !told && frame.url().startsWith('http')) action.caused('navigation', text);
  }
  scene.wake();
}

function onClosed(scene: Scene, page: Page): void {
  scene.pages.splice(scene.pages.indexOf(page), 1);
  scene.traffic.left(({ frame }) => frame?.page() === page);
  const remaining = scene.openers.get(page) ?? scene.pages[0];
  if (!remaining || remaining.isClosed()) scene.lost ||= page === scene.page;
  else {
    scene.action.caused('popup', 'closed');
    scene.action.newPage ||= page === scene.page;
    if (page === scene.page) scene.page = remaining;
  }
  scene.wake();
}

async function onPopup(scene: Scene, popup: Page, opener: Page): Promise<void> {
  scene.openers.set(popup, opener);
  scene.traffic.navigated(popup.mainFrame());
  scene.action.caused('popup', scene.line(scene.path(popup.url()), 200));
  await adopt(scene, popup).catch(ignore);
  scene.wake();
}

/** Makes a page one of ours. */
export async function adopt(scene: Scene, page: Page): Promise<void> {
  scene.pages.push(page);
  page.on('framenavigated', (frame) => onNavigated(scene, frame));
  page.on('framedetached', (detached) => scene.traffic.left(({ frame }) => frame === detached));
  page.on('popup', (popup) => onPopup(scene, popup, page));
  page.on('close', () => onClosed(scene, page));
  page.on('crash', () => {
    scene.lost = true;
    scene.wake();
  });
  page.on('pageerror', (error) => scene.observe('page-exception', `${error.name || 'Error'}: ${error.message}`));
  page.on('download', (download) => {
    scene.action.downloads.push(download);
    scene.action.caused('download', scene.line(download.suggestedFilename()));
    scene.wake();
  });
  if (scene.lent) listenTo(scene, page);
  await Promise.all([scene.lent && page.addInitScript(PAGE_SCRIPT), guardPage(scene, page)]);
}

/** A context tells of a popup's first moments too; in the user's own context only our pages are heard. */
export function listenTo(scene: Scene, source: Pick<Page, 'on'>): void {
  const { traffic } = scene;
  const onRequest = (handle: (request: Request) => void) => (request: Request) => {
    if (!request.url().startsWith('http')) return;
    handle(request);
    scene.wake();
  };
  const started = (request: Request) => {
    if (traffic.of(request).type === 'document') scene.leavingSince = undefined;
  };
  source.on('console', (message) => onConsole(scene, message));
  source.on('dialog', (dialog) => onDialog(scene, dialog));
  source.on('request', onRequest(started));
  source.on('response', (response) => onRequest(() => traffic.answered(response))(response.request()));
  source.on(
    'requestfinished',
    onRequest((request) => traffic.ended(request)),
  );
  source.on(
    'requestfailed',
    onRequest((request) => traffic.ended(request)),
  );
}
