import { unreachable } from '../support/errors.ts';
import type { Selector, Target, TargetPart, TextMatch } from './target.ts';

/** Text as it stands in a target. */
export const quote = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** The written form, which `parseTarget` reads back the same. */
export const formatTarget = (target: Target): string => target.map(formatPart).join(' >> ');

function formatPart(part: TargetPart): string {
  return [
    formatSelector(part),
    ...(part.icon === undefined ? [] : [`icon ${quote(part.icon)}`]),
    ...(part.has ?? []).map((text) => `has ${quote(text)}`),
    ...(part.nth === undefined ? [] : [`nth ${part.nth}`]),
  ].join(' ');
}

const formatMatch = ({ text, partial }: TextMatch): string => `${partial ? '~' : ''}${quote(text)}`;

function formatSelector(selector: Selector): string {
  switch (selector.by) {
    case 'role':
      return selector.name ? `${selector.role} ${formatMatch(selector.name)}` : selector.role;
    case 'label':
    case 'placeholder':
    case 'text':
      return `${selector.by} ${formatMatch(selector.match)}`;
    case 'testid':
    case 'css':
    case 'frame':
      return `${selector.by} ${quote(selector.value)}`;
    case 'ref':
      return selector.ref;
    default:
      return unreachable(selector);
  }
}
