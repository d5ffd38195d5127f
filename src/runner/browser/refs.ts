import { formatTarget } from '../../scenario/format-target.ts';
import { fieldsOf } from '../../scenario/kinds.ts';
import { parseTarget } from '../../scenario/parse-target.ts';
import type { BrowserStep } from '../../scenario/step.ts';
import { literal } from '../../scenario/template.ts';
import { stepLine } from '../../scenario/write.ts';
import { QaError } from '../../support/errors.ts';
import { ask, unlessGone } from './ask.ts';
import type { Scene } from './scene.ts';

async function targetOfRef(scene: Scene, ref: string): Promise<string> {
  const known = scene.refs.get(ref);
  const here = known && !known.frame.isDetached() && known.frame.page() === scene.page;
  const target = here ? await ask(scene, known.frame, 'targetOfRef', ref).catch(unlessGone) : undefined;
  if (known && target) return known.prefix + target;
  const cause = known ? 'is stale: its element is no longer on the page' : 'is not a ref of this page';
  throw new QaError('stale-ref', `${ref} ${cause}.`, 'Get fresh ones: `qa look`.');
}

/** A target with its ref, if it has one, replaced by a unique target. `protect` is applied to what the page gave. */
export async function withoutRef(scene: Scene, written: string, protect = (text: string) => text): Promise<string> {
  if (!/(^|>>)\s*e\d+\s*(>>|$)/i.test(written)) return written;
  const target = parseTarget(written);
  const index = target.findLastIndex((part) => part.by === 'ref');
  const part = target[index];
  if (part?.by !== 'ref') return written;
  return [protect(await targetOfRef(scene, part.ref)), formatTarget(target.slice(index + 1))]
    .filter(Boolean)
    .join(' >> ');
}

export async function withoutRefs(scene: Scene, step: BrowserStep): Promise<BrowserStep> {
  let result = step;
  for (const [key, { type }] of fieldsOf(step.kind)) {
    const written: unknown = Reflect.get(step, key);
    if (type !== 'target' || typeof written !== 'string') continue;
    const target = await withoutRef(scene, written, literal);
    if (target !== written) result = { ...result, [key]: target };
  }
  return result === step ? step : { ...result, source: { ...step.source, text: stepLine(result) } };
}
