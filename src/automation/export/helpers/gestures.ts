import { expect, type Locator } from '@playwright/test';
import { factsAbout } from './locators.ts';
import { waitFor } from './values.ts';

/** `at` is across and down, each from 0 to 1. */
export async function positionIn(
  target: Locator,
  at?: [number, number],
): Promise<{ x: number; y: number } | undefined> {
  const box = at && (await target.boundingBox());
  return box
    ? { x: Math.min(box.width * at[0], box.width - 1), y: Math.min(box.height * at[1], box.height - 1) }
    : undefined;
}

/** What the pointer must press: the control, the label of a hidden one, or the shape under a caption. */
export async function pressable(target: Locator): Promise<Pick<Locator, 'click'>> {
  const [facts] = await factsAbout(target, ['pointer-events']);
  if (facts?.styles['pointer-events'] === 'none' && (await target.evaluate((one) => one instanceof SVGElement)))
    return target.locator('..');
  if (!facts?.styled) return target;
  const label = await target.evaluateHandle((input: HTMLInputElement) =>
    [...(input.labels ?? [])].find((one) => one.checkVisibility()),
  );
  return label.asElement() ?? target;
}

export async function setChecked(target: Locator, wanted: boolean, timeout: number, mustTake: boolean): Promise<void> {
  const isChecked = async () => (await factsAbout(target))[0]?.states.checked;
  const before = await isChecked();
  expect(before, `${target} can be checked`).toBeDefined();
  if (before === wanted) return;
  await (await pressable(target)).click({ timeout });
  if (mustTake) await expect.poll(async () => (await isChecked()) ?? wanted, { timeout }).toBe(wanted);
}

/** Fills a field and reads it back. An input mask may add spaces and signs. */
export async function fillIn(target: Locator, text: string, timeout: number): Promise<void> {
  await target.fill(text, { timeout });
  const essence = (value: unknown) => `${value}`.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const took = async () => essence((await factsAbout(target))[0]?.value ?? text) === essence(text);
  expect(await waitFor(Math.min(timeout, 1000), () => took().catch(() => true)), `${target} keeps its value`).toBe(
    true,
  );
}

/** Moves in several steps and a little past the middle, as lists that reorder need. */
export async function dragTo(source: Locator, destination: () => Promise<Locator>, timeout: number): Promise<void> {
  const { mouse } = source.page();
  const middleOf = async (locator: Locator) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await locator.boundingBox({ timeout })) ?? {};
    return { x: x + width / 2, y: y + height / 2 };
  };
  await source.hover({ timeout });
  const from = await middleOf(source);
  await mouse.down();
  await mouse.move(from.x + 6, from.y + 1, { steps: 2 });
  const to = await middleOf(await destination());
  const along = (axis: 'x' | 'y', part: number) =>
    from[axis] + (to[axis] - from[axis] + 2 * Math.sign(to[axis] - from[axis])) * Math.min(part, 1);
  for (let move = 1; move <= 9; move++) {
    await mouse.move(along('x', move / 8), along('y', move / 8));
    await source.page().evaluate(() => new Promise(requestAnimationFrame));
  }
  await mouse.up();
}

/** Gives files to a file input, or to the chooser that a click opens. */
export async function uploadTo(target: Locator, files: string[], timeout: number): Promise<void> {
  if ((await target.getAttribute('type', { timeout })) === 'file') return target.setInputFiles(files, { timeout });
  const [chooser] = await Promise.all([
    target.page().waitForEvent('filechooser', { timeout }),
    target.click({ timeout }),
  ]);
  await chooser.setFiles(files, { timeout });
}
