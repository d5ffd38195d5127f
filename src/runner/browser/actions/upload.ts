import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { FileChooser } from 'playwright-core';
import type { Step } from '../../../scenario/step.ts';
import { Blocked, blocked } from '../../report.ts';
import { patiently, subjectIn } from '../ask.ts';
import type { StepContext } from '../driver.ts';
import type { Scene } from '../scene.ts';
import { clickOn } from './pointer.ts';

/** Gives files to a file input, or to the chooser that a click on the target opens. */
export async function upload(scene: Scene, step: Step<'upload'>, { folder }: StepContext): Promise<void> {
  const { page } = scene;
  const names = [step.with].flat();
  const missing = names.find((name) => !statSync(resolve(folder, name), { throwIfNoEntry: false })?.isFile());
  if (missing !== undefined) {
    throw new Blocked({
      ...blocked(`there is no file ${scene.line(missing)}`),
      detail: 'A file is relative to the scenario file.',
    });
  }
  let chooser: FileChooser | undefined;
  const opened = (given: FileChooser) => {
    chooser = given;
    scene.wake();
  };
  page.on('filechooser', opened);
  try {
    const { fileInput } = await clickOn(scene, step, 'upload', (aimed) => (aimed.fileInput ? 'done' : undefined));
    const field = fileInput
      ? await subjectIn(scene, scene.action.frame ?? page.mainFrame())
      : (await scene.until(scene.timeoutMs, () => chooser))?.element();
    if (!field) throw new Blocked(blocked(`${scene.line(step.subject)} opened no file chooser`));
    if (names.length > 1 && (await field.getAttribute('multiple')) === null) {
      throw new Blocked(blocked(`${scene.line(step.subject)} takes only one file`));
    }
    await patiently(scene, field.setInputFiles(names.map((name) => resolve(folder, name))));
  } finally {
    page.off('filechooser', opened);
  }
}
