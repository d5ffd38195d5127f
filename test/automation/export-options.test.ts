import { expect, test } from 'vitest';
import { fieldsOf, STEP_KINDS } from '../../src/scenario/kinds.ts';

const ANY = 'as within irreversible';
const CHECK = `${ANY} stays`;
const ACTION = `${ANY} sends invalid dialog answer download inert`;
const POINTER = `${ACTION} at`;

/** The options that export knows: it writes each into the spec, refuses it, or has no use for it, as with `show`. */
const KNOWN = {
  open: `${ACTION} status`,
  click: POINTER,
  dblclick: POINTER,
  hover: POINTER,
  check: POINTER,
  uncheck: POINTER,
  scroll: POINTER,
  fill: `${ACTION} with`,
  type: `${ACTION} with`,
  select: `${ACTION} with`,
  upload: `${ACTION} with`,
  press: `${ACTION} in`,
  drag: `${ACTION} to`,
  reload: ACTION,
  back: ACTION,
  tab: ACTION,
  offline: ACTION,
  stub: `${ANY} status body delay abort`,
  clock: ACTION,
  do: 'as',
  see: `${CHECK} text value count list attr style state save new`,
  absent: `${CHECK} control anchor`,
  missing: `${ANY} anchor`,
  url: CHECK,
  eval: `${CHECK} is save mutates`,
  api: `${CHECK} headers body form multipart raw status json text header save times show`,
  run: `${CHECK} exit stdout json save`,
  logs: `${CHECK} count`,
  a11y: ANY,
  looks: ANY,
  judge: `${ANY} in`,
};

test('no step has an option that export would silently ignore', () => {
  const declared = STEP_KINDS.map((kind) => [
    kind,
    [...fieldsOf(kind).keys()].filter((key) => key !== 'subject').sort(),
  ]);
  const known = Object.entries(KNOWN).map(([kind, options]) => [kind, options.split(' ').sort()]);
  const remedy =
    'Export the new option in src/automation/export, or refuse it there with Unexportable. Then list it here';
  expect(Object.fromEntries(declared), remedy).toEqual(Object.fromEntries(known));
});
