import { keyName } from '../../../scenario/key-name.ts';
import type { Step } from '../../../scenario/step.ts';
import { messageOf } from '../../../support/errors.ts';
import { Blocked, blocked } from '../../report.ts';
import { ask, unlessGone } from '../ask.ts';
import { beginIn } from '../frames.ts';
import type { Scene } from '../scene.ts';
import { input } from './pointer.ts';
import { reach } from './reach.ts';

/** What is left of a value when an input mask's spaces, signs and letter case are set aside. */
const essence = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

async function readBack(scene: Scene, step: Step<'fill'>): Promise<void> {
  const frame = scene.action.frame ?? scene.page.mainFrame();
  const wanted = step.with.replace(/\r\n?/g, '\n');
  const field = await scene.until(Math.min(scene.timeoutMs, 1000), async (last) => {
    const now = await ask(scene, frame, 'field').catch(unlessGone);
    if (!now || now.value === wanted) return 'same';
    const masked =
      essence(String(now.value)) === essence(wanted) && (essence(wanted) !== '' || wanted === '' || now.value !== '');
    return masked || last ? { ...now, masked } : undefined;
  });
  if (field === 'same' || !field) return;
  const holds = `${scene.line(step.subject)} holds ${field.password ? 'another value' : `"${scene.line(String(field.value), 120)}"`}`;
  if (field.masked) return scene.observe('note', holds);
  throw new Blocked({
    ...blocked(`${holds} after the fill`),
    detail: 'To test what a field makes of its input, use type and then see its value.',
  });
}

export async function fill(scene: Scene, step: Step<'fill'>): Promise<void> {
  const { keyboard } = scene.page;
  const state = await reach(scene, step.subject, 'write', ({ frame }, request) =>
    ask(scene, frame, 'fill', request, step.with),
  );
  if (state === 'set') return;
  await input(scene, step.with ? keyboard.insertText(step.with) : keyboard.press('Delete'));
  await readBack(scene, step);
}

const focusOn = (scene: Scene, written: string, purpose: 'write' | 'focus'): Promise<unknown> =>
  reach(scene, written, purpose, ({ frame }, request) => ask(scene, frame, 'focus', request));

export async function type(scene: Scene, step: Step<'type'>): Promise<void> {
  await focusOn(scene, step.subject, 'write');
  for (const letter of step.with) await input(scene, scene.page.keyboard.type(letter));
}

export async function press(scene: Scene, step: Step<'press'>): Promise<void> {
  await (step.in ? focusOn(scene, step.in, 'focus') : beginIn(scene));
  await input(scene, scene.page.keyboard.press(step.subject.split('+').map(keyName).join('+'))).catch(
    (error: unknown) => {
      if (!messageOf(error).includes('Unknown key')) throw error;
      throw new Blocked({
        ...blocked(`${scene.line(step.subject)} is not a key`),
        detail: 'Keys are named like Enter, ArrowDown or Control+a.',
      });
    },
  );
}

export async function select(scene: Scene, step: Step<'select'>): Promise<void> {
  await reach(scene, step.subject, 'select', ({ frame }, request) =>
    ask(scene, frame, 'select', request, [step.with].flat()),
  );
}
