import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import pixelmatch from 'pixelmatch';
import { PNG } from 'pngjs';
import type { StepReport } from '../../../model/results.ts';
import type { Step } from '../../../scenario/step.ts';
import { QaError } from '../../../support/errors.ts';
import { writeWhole } from '../../../support/files.ts';
import { emptyReport, reportOf } from '../../report.ts';
import { baselineName, proposalOf } from '../baselines.ts';
import type { StepContext } from '../driver.ts';
import { steadyPicture, store } from '../pictures.ts';
import type { Scene } from '../scene.ts';
import { checkOf } from './record.ts';

interface Difference {
  words: string;
  png?: Buffer;
}

function differenceOf(approved: PNG, picture: Buffer): Difference | undefined {
  const { width, height, data } = PNG.sync.read(picture);
  if (width !== approved.width || height !== approved.height) {
    return { words: `${width}x${height} pixels in place of ${approved.width}x${approved.height}` };
  }
  const marked = new PNG({ width, height });
  const count = pixelmatch(approved.data, data, marked.data, width, height, { threshold: 0.1 });
  return count > 0 ? { words: `${count} different pixels`, png: PNG.sync.write(marked) } : undefined;
}

function readBaseline(path: string, place: string): PNG | undefined {
  try {
    return existsSync(path) ? PNG.sync.read(readFileSync(path)) : undefined;
  } catch {
    throw new QaError('bad-baseline', `${place} is not a PNG picture`, 'Delete it, replay, and approve the new one.');
  }
}

/** Compares an element with its approved picture. A new or different one is kept beside it, for `qa approve`. */
export async function looks(scene: Scene, step: Step<'looks'>, context: StepContext): Promise<StepReport> {
  const path = join(context.folder, 'baselines', baselineName(scene, step.subject, context.name));
  const place = (file: string) => relative(scene.run.root, file);
  const approved = readBaseline(path, place(path));
  let picture: Buffer = Buffer.alloc(0);
  let difference: Difference | undefined;
  await scene.until(scene.timeoutMs, async () => {
    picture = await steadyPicture(scene, step.subject);
    difference = approved && differenceOf(approved, picture);
    return difference ? undefined : true;
  });
  const actual = difference?.words ?? 'the same';
  const check = checkOf(scene, `looks of ${step.subject}`, {
    held: !difference,
    expected: 'the approved picture',
    actual,
  });
  if (approved && !difference) {
    rmSync(proposalOf(path), { force: true });
    return reportOf([check]);
  }
  writeWhole(proposalOf(path), picture);
  const pictures = [
    store(scene, 'close-up', context.name, picture),
    difference?.png && store(scene, 'difference', context.name, difference.png),
  ];
  return {
    ...(approved
      ? reportOf([check])
      : { ...emptyReport(), outcome: 'inconclusive', reason: 'there is no approved baseline yet' }),
    detail: `Look at the new picture. If it is right: qa approve ${JSON.stringify(place(proposalOf(path)))}`,
    pictures: pictures.filter((stored) => stored !== undefined),
  };
}
