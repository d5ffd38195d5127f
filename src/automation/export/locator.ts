import { inTarget } from '../../scenario/encodings.ts';
import { parseTarget } from '../../scenario/parse-target.ts';
import type { TargetPart, TextMatch } from '../../scenario/target.ts';
import { call, string } from './code.ts';
import { type Piece, templateOf, Unexportable, type Values } from './values.ts';

/** Stands for a variable while the target is parsed: a private-use character on each side of its number. */
const MARK = /\uF8F0(\d+)\uF8F0/;

/** A longer locator has each link on a line of its own. */
const LONGEST = 104;

const GETTERS = { label: 'getByLabel', placeholder: 'getByPlaceholder', text: 'getByText' };

/** Writes one link of a target, to be looked for in the scope that the given code names. */
export type LinkCode = (scope: string) => string;

export interface LocatorOptions {
  values: Values;
  /** Code for the page. */
  page: string;
  /** Whether elements that are hidden from screen readers count. */
  thorough?: boolean;
}

export function linksOf(target: string, { values, page, thorough }: LocatorOptions): LinkCode[] {
  const pieces = values.pieces(target, inTarget);
  const marked = pieces.map((piece, index) => (typeof piece === 'string' ? piece : `\uF8F0${index}\uF8F0`)).join('');
  const text = (written: string): string =>
    templateOf(
      written
        .split(MARK)
        .flatMap((part, index): Piece[] => (index % 2 ? [pieces[Number(part)] ?? ''] : part ? [part] : [])),
    );
  const matching = ({ text: written, partial }: TextMatch): string =>
    partial ? `containing(${text(written)})` : text(written);

  function select(part: TargetPart, scope: string): string {
    switch (part.by) {
      case 'role': {
        const name = part.name && `{ name: ${matching(part.name)}${part.name.partial ? '' : ', exact: true'} }`;
        const args = [string(part.role), ...(name ? [name] : [])];
        return thorough ? call('anyByRole', [scope, ...args]) : `${scope}.getByRole(${args.join(', ')})`;
      }
      case 'label':
      case 'placeholder':
      case 'text':
        if (part.by === 'text' && (thorough || part.match.partial))
          return call('anyByText', [scope.trimEnd(), matching(part.match)]);
        return `${scope}.${GETTERS[part.by]}(${matching(part.match)}${part.match.partial ? '' : ', { exact: true }'})`;
      case 'testid':
        return `${scope}.getByTestId(${text(part.value)})`;
      case 'css':
      case 'frame':
        return `${scope}.locator(${text(part.value)})`;
      case 'ref':
        throw new Unexportable(`the ref ${part.ref} lives only as long as its page`);
    }
  }

  let parts: TargetPart[];
  try {
    parts = parseTarget(marked);
  } catch {
    throw new Unexportable(`the form of the target ${target} must be known before the test runs`);
  }
  return parts.map((part, index) => (scope) => {
    const { has = [], icon, nth } = part;
    const place = nth === 1 ? '.first()' : nth === -1 ? '.last()' : nth && `.nth(${nth > 0 ? nth - 1 : nth})`;
    return [
      select(part, scope),
      ...has.map((words) => `.filter(showing(${page}, ${text(words)}))`),
      icon ? `.and(withIcon(${page}, ${text(icon)}))` : '',
      place ? `${part.by === 'role' && !thorough ? '' : '.filter({ visible: true })'}${place}` : '',
      part.by === 'frame' && index < parts.length - 1 ? '.contentFrame()' : '',
    ].join('');
  });
}

export function locatorOf(target: string, options: LocatorOptions): string {
  const links = linksOf(target, options);
  const flat = links.reduce((scope, link) => link(scope), options.page);
  if (flat.length <= LONGEST || options.thorough) return flat;
  return links.reduce((scope, link) => link(`${scope}\n  `), options.page);
}
