import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTarget } from '../../src/scenario/format-target.ts';
import { parseTarget } from '../../src/scenario/parse-target.ts';
import { ROLES } from '../../src/scenario/roles.ts';
import { refusalOf } from '../support/refusal.ts';

test.each([
  ['dialog', [{ by: 'role', role: 'dialog' }]],
  ['button ~"Sav"', [{ by: 'role', role: 'button', name: { text: 'Sav', partial: true } }]],
  ["Label 'Ann\\'s'", [{ by: 'label', match: { text: "Ann's", partial: false } }]],
  ['css "a\\:b > [x=\\">>\\"]"', [{ by: 'css', value: 'a\\:b > [x=">>"]' }]],
  [
    'row has "Bob">>button icon "trash" nth -1',
    [
      { by: 'role', role: 'row', has: ['Bob'] },
      { by: 'role', role: 'button', icon: 'trash', nth: -1 },
    ],
  ],
  [
    'frame "#pay" >> e12',
    [
      { by: 'frame', value: '#pay' },
      { by: 'ref', ref: 'e12' },
    ],
  ],
])('%s is read', (text, target) => expect(parseTarget(text)).toEqual(target));

test.each([
  ['button Save now', 'button "Save now"'],
  ['#save', 'css "#save"'],
  ['input "Email"', 'textbox'],
  ['listitem nth 0', 'counts from 1'],
  ['button "Save', 'not closed'],
  ['row >>', 'a part is empty'],
  ['frame "#pay"', 'Name what is inside'],
])('%s is refused with a remedy', (text, words) => expect(refusalOf(() => parseTarget(text))).toContain(words));

test('any target is read back as it was formatted', () => {
  const text = fc.string({ unit: fc.constantFrom(...'a "\'\\~>\né', '>>', ' has ', '{{', '}}') });
  const match = fc.record({ text, partial: fc.boolean() });
  const selector = fc.oneof(
    fc.record(
      { by: fc.constant('role'), role: fc.constantFrom(...ROLES), name: match },
      { requiredKeys: ['by', 'role'] },
    ),
    fc.record({ by: fc.constantFrom('label', 'placeholder', 'text'), match }),
    fc.record({ by: fc.constantFrom('css', 'testid'), value: text }),
  );
  const narrowing = fc.record(
    { has: fc.array(text, { minLength: 1 }), icon: text, nth: fc.constantFrom(1, 20, -1) },
    { requiredKeys: [] },
  );
  const target = fc.array(
    fc.tuple(selector, narrowing).map(([a, b]) => ({ ...a, ...b })),
    { minLength: 1, maxLength: 3 },
  );
  fc.assert(
    fc.property(target, (given) => void expect(parseTarget(formatTarget(given))).toEqual(given)),
    { seed: 4, numRuns: 300 },
  );
});
