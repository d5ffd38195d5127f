import { formatTarget } from '../../../scenario/format-target.ts';
import type { Target } from '../../../scenario/target.ts';
import { aim, begin, only, revealed } from './aim.ts';
import { answer } from './answer.ts';
import { advanceClock, setClock } from './clock.ts';
import { evaluate, workLeft } from './evaluate.ts';
import { absence, ambiguity } from './explain.ts';
import { choose, focus, prepareFill, scroll } from './fields.ts';
import { disarm } from './guard.ts';
import { modalDialog } from './modal.ts';
import { watch } from './notes.ts';
import { elementAt } from './pointing.ts';
import type { AimRequest, Obstacle, Point } from './protocol.ts';
import { read } from './reading.ts';
import { reply } from './reply.ts';
import { resolve } from './resolve.ts';
import { checkedOf, fieldValue } from './states.ts';
import { setSubject, subject } from './subject.ts';
import { survey } from './survey.ts';
import { nextFrame } from './timers.ts';
import { uniqueTarget } from './unique-target.ts';
import { readable, usable } from './usable.ts';
import { refusals } from './validation.ts';
import { changes, view } from './view.ts';

/** Aims, and in the same call does what needs no real input. */
function aimAnd<T>(request: AimRequest, act: (element: Element) => T): T | Obstacle {
  const aimed = aim(request);
  return 'problem' in aimed ? aimed : act(subject() as Element);
}

const noCaret = new CSSStyleSheet();

/** A blinking caret would make two pictures of the same page differ. */
function showCaret(shown: boolean): void {
  noCaret.replaceSync(shown ? '' : '* { caret-color: transparent !important }');
  if (!document.adoptedStyleSheets.includes(noCaret)) document.adoptedStyleSheets.push(noCaret);
}

/** What the driver can ask of a document. Arguments and results are plain data. */
export const agent = {
  begin: (action: number) => begin(action),
  reply,
  aim,
  disarm,
  revealed,
  showCaret,
  isParsed: () =>
    location.href === 'about:blank' ? Boolean(document.body?.firstChild) : document.readyState !== 'loading',
  isModal: () => modalDialog(read()) !== undefined,
  isPainted: () =>
    document.fonts.status === 'loaded' &&
    [...document.images].every((image) => image.complete || image.loading === 'lazy'),
  frame: nextFrame,
  fill: (request: AimRequest, text: string) => aimAnd(request, (element) => prepareFill(element, text)),
  select: (request: AimRequest, wanted: string[]) =>
    aimAnd(request, (element) => choose(element as HTMLSelectElement, wanted) ?? 'done'),
  focus: (request: AimRequest) =>
    aimAnd(request, (element): 'done' | Obstacle => (focus(element) ? 'done' : { problem: 'cannot take the focus' })),
  scroll: (request: AimRequest) =>
    aimAnd(request, (element) => {
      scroll(element, request.at);
      return 'done' as const;
    }),
  /** The state of the field that was just used; nothing once it has left the page. */
  field() {
    const element = subject();
    watch();
    if (!element?.isConnected) return undefined;
    return { value: fieldValue(element), checked: checkedOf(element), password: element.matches('[type=password]') };
  },
  /** Makes the one match of a target the subject. */
  find(target: Target, explain: boolean): 'found' | Obstacle {
    watch();
    const found = only(read(), target, explain);
    setSubject('problem' in found ? undefined : found.element);
    return 'problem' in found ? found : 'found';
  },
  subject: () => subject(),
  /** Where a point of the subject's own document lies in this one. The subject is a frame. */
  place(point: Point): Point | Obstacle {
    const frame = subject() as Element;
    const locate = () => {
      const { left, top, width } = frame.getBoundingClientRect();
      const { paddingLeft, paddingTop } = getComputedStyle(frame);
      const scale = width / (frame as HTMLElement).offsetWidth;
      return {
        x: left + (frame.clientLeft + Number.parseFloat(paddingLeft) + point.x) * scale,
        y: top + (frame.clientTop + Number.parseFloat(paddingTop) + point.y) * scale,
      };
    };
    if (elementAt(locate()) !== frame) frame.scrollIntoView({ block: 'center', behavior: 'instant' });
    if (!elementAt(locate())) scrollBy({ top: locate().y - innerHeight / 2, behavior: 'instant' });
    const top = elementAt(locate());
    return top === frame
      ? locate()
      : { problem: `is covered by ${top?.localName ?? 'the edge of the page'}${top?.id ? `#${top.id}` : ''}` };
  },
  /** Why a check's target has no match, or too many. */
  explain(target: Target, withStandIns: boolean): Obstacle {
    const reading = read();
    const matches = resolve(reading, target, withStandIns ? readable : undefined);
    return matches.length > 0 ? ambiguity(reading, matches) : absence(reading, target);
  },
  targetOfRef(ref: string): string | undefined {
    const reading = read();
    const [item] = resolve(reading, [{ by: 'ref', ref }], usable);
    return item && formatTarget(uniqueTarget(reading, item));
  },
  answer,
  survey,
  refusals,
  evaluate,
  work: workLeft,
  view,
  changes: (quiet: boolean) => changes(quiet ? subject() : undefined),
  setClock,
  advanceClock,
};

export type Agent = typeof agent;
