import type { Frame } from 'playwright-core';
import type { Effect } from '../../model/results.ts';
import type { Target } from '../../scenario/target.ts';
import { clip, oneLine, PRINT_LIMIT, plural } from '../../support/text.ts';
import { Blocked } from '../report.ts';
import { obstructed } from './actions/reach.ts';
import { ask, unlessGone } from './ask.ts';
import { frameAt, isObstacle, placeOf, prefixed } from './frames.ts';
import type { Line, View, ViewRequest } from './page/protocol.ts';
import type { Scene } from './scene.ts';

type Request = Pick<ViewRequest, 'find' | 'from' | 'known' | 'bare'> & { target?: Target };

/** The view after a navigation or beside a failure. */
const GLANCE_LIMIT = 2400;
const LINE_LIMIT = 1200;
const TEXT_LIMIT = 240;
/** Room for the line that tells the way to the rest. */
const FOOTER = 90;
const EFFECTS_LIMIT = 800;
const MOST_GONE = 3;
const EVERYWHERE = '*';

const pageOf = ({ page }: Scene): string => page.url().replace(/\?.*/, '');

function masked({ run: { masker } }: Scene, { text, plain }: Line): string {
  return clip(masker.text(text).replace(/\s*\n\s*/g, '⏎'), text === plain ? TEXT_LIMIT : LINE_LIMIT);
}

/** Notes the lines that the agent is given. One that it has seen on two pages is part of the site's frame. */
function remember(scene: Scene, { lines }: View, text: string): void {
  const { knownLines } = scene;
  const here = pageOf(scene);
  for (const line of lines) {
    if (!line.repeats || !text.includes(masked(scene, line))) continue;
    knownLines.set(line.plain, line.chrome || (knownLines.get(line.plain) ?? here) !== here ? EVERYWHERE : here);
  }
}

async function viewOf(scene: Scene, frame: Frame, prefix: string, request: Request, budget: number): Promise<View> {
  const view = await ask(scene, frame, 'view', { ...request, budget, firstRef: scene.refs.size + 1 });
  if (isObstacle(view)) throw new Blocked(obstructed(scene, 'The target', prefixed(view, prefix)));
  while (scene.refs.size + 1 < view.nextRef) scene.refs.set(`e${scene.refs.size + 1}`, { frame, prefix });
  return view;
}

async function textOf(
  scene: Scene,
  frame: Frame,
  prefix: string,
  line: Line,
  request: Request,
  budget: number,
): Promise<string> {
  const own = masked(scene, line);
  if (line.buttons) return `${own} … ${line.buttons} more buttons: qa look --from ${line.number}`;
  if (line.folded) return `${own}\n… ${line.folded} more like it: qa look --from ${line.number + 1}, or --find TEXT`;
  if (line.frame === undefined) return own;
  const inner = await frameAt(scene, frame, [{ by: 'frame', value: line.frame }]);
  if (isObstacle(inner)) return `${own} (not loaded)`;
  const way = `${prefix}${line.text} `;
  const { find, known } = request;
  const view = await viewOf(scene, inner, way, { find, known }, budget / 2);
  const rest = () => `… more: qa look '${way}css "body"'`;
  const body = await listing(scene, inner, way, view, request, budget / 2, rest);
  // Each target is written out whole, so that it can be copied.
  return body
    ? `${own}\n${body.replace(/\[(e\d+ )?(?=[a-z]+[ \]])(?!frame )/g, `[$1${way}`).replace(/^/gm, '  ')}`
    : '';
}

async function listing(
  scene: Scene,
  frame: Frame,
  prefix: string,
  view: View,
  request: Request,
  budget: number,
  rest: (line: Line) => string,
): Promise<string> {
  const texts: string[] = [];
  let left = budget - FOOTER;
  for (const [index, line] of view.lines.entries()) {
    const text = await textOf(scene, frame, prefix, line, request, budget).catch(unlessGone);
    left -= (text?.length ?? 0) + 1;
    if (index > 0 && (left < 0 || (view.cut && index === view.lines.length - 1)))
      return [...texts, rest(line)].join('\n');
    if (text) texts.push(text);
  }
  return texts.join('\n');
}

/** A compact view of the page, or of one target, with a ref and a usable target for each control. */
export async function look(
  scene: Scene,
  { target, find, from }: { target?: string; find?: string; from?: number },
): Promise<string> {
  const place = target ? await placeOf(scene, target, true) : undefined;
  if (isObstacle(place)) throw new Blocked(obstructed(scene, target ?? '', place));
  const { frame = scene.page.mainFrame(), prefix = '' } = place ?? {};
  const request = { target: place?.rest, find, from };
  const view = await viewOf(scene, frame, prefix, request, PRINT_LIMIT);
  const head = scene.line(
    `${scene.path(scene.page.url())} "${view.title}"${view.modal ? ' (only the open dialog)' : ''}`,
    200,
  );
  const rest = ({ number }: Line) => `… line ${number} of ${view.total} is next: add --from ${number}, or --find TEXT`;
  const body = await listing(scene, frame, prefix, view, request, PRINT_LIMIT - head.length - FOOTER, rest);
  remember(scene, view, body);
  return `${head}\n${body || (find ? 'No line has that text.' : 'Nothing is shown here.')}`;
}

/**
 * A short view without refs. For a `fresh` page it leaves out what this actor has seen on other pages, such as the
 * site's menus; otherwise it leaves out the header and the navigation.
 */
export async function glance(scene: Scene, fresh = false): Promise<string> {
  const frame = scene.page.mainFrame();
  const here = pageOf(scene);
  const known = [...scene.knownLines].flatMap(([plain, page]) => (fresh && page !== here ? [plain] : []));
  const view = await viewOf(scene, frame, '', { known, bare: !fresh }, GLANCE_LIMIT);
  const rest = ({ number }: Line) => `… more: qa look --from ${number}`;
  const text = await listing(scene, frame, '', view, { known: [] }, GLANCE_LIMIT, rest);
  if (fresh) remember(scene, view, text);
  if (fresh) scene.behindDialog = view.modal;
  for (const plain of view.repeated) scene.knownLines.set(plain, EVERYWHERE);
  const same = view.repeated.length > 0 ? `(${plural(view.repeated.length, 'line')} as on earlier pages)` : '';
  return [same, text].filter(Boolean).join('\n') || 'The page shows nothing.';
}

/** What appeared and went since the agent last heard of the page. */
export async function changesOf(scene: Scene): Promise<Effect[]> {
  const { frame = scene.page.mainFrame(), step } = scene.action;
  const own = ['fill', 'type', 'select', 'check', 'uncheck', 'upload'].includes(step?.kind ?? '');
  const effects: Effect[] = [];
  for (const each of new Set([frame, scene.page.mainFrame()])) {
    const {
      appeared = [],
      more = 0,
      gone = [],
    } = (await ask(scene, each, 'changes', own && each === frame).catch(unlessGone)) ?? {};
    let left = EFFECTS_LIMIT;
    const lines = appeared
      .map((line) => masked(scene, line))
      .filter((text, index) => {
        left -= text.length;
        return left > 0 || index === 0;
      });
    const unsaid = appeared.length - lines.length + more;
    const went = gone.slice(0, MOST_GONE).map((text) => scene.line(text, 60));
    if (lines.length > 0)
      effects.push({
        kind: 'appeared',
        text: oneLine([...lines, ...(unsaid > 0 ? [`… ${unsaid} more: qa look`] : [])].join(' / ')),
      });
    if (went.length > 0)
      effects.push({
        kind: 'gone',
        text: [...went, ...(gone.length > MOST_GONE ? [`${gone.length - MOST_GONE} more`] : [])].join(' / '),
      });
  }
  return effects;
}
