import { expect, test } from 'vitest';
import { revisionOf } from '../../src/pipeline/execute/revision.ts';
import { requirementEvents } from '../../src/pipeline/open/requirements.ts';
import { parseScenarios } from '../../src/scenario/load.ts';
import { event, opened, ran, stateOf } from './events.ts';

const QUOTE = 'A buyer who enters TEN sees "Coupon applied" and a total of €1,096.50.';
const RECORDED = `
actors: { buyer: { basic: [b, "{{secret.P}}"] }, admin: { basic: [a, "{{secret.P}}"] } }
scenarios:
  - id: s
    covers: A
    as: buyer
    vars: { total: 1096.5 }
    steps:
      - { fill: textbox "Coupon", with: TEN }
      - { click: button "Apply", sends: POST /coupon 200 }
      - { see: alert, text: Coupon applied }
      - { see: region "Summary", text: Thanks }
      - { api: GET /cart, json: { $.total: "{{total}}" } }
`;
const load = (text) => parseScenarios(text)[0];

/** What becomes of an edit, after these runs in a first round and in a second. */
function fate(from, to, why, ...outcomes) {
  const runs = outcomes.flatMap((outcome, index) => [...(index ? [opened()] : []), ran('s', outcome)]);
  const state = stateOf([
    opened(),
    event('requirement', { id: 'A', quote: QUOTE }),
    event('scenario-recorded', { scenario: load(RECORDED) }),
    ...runs,
  ]);
  const revision = revisionOf(state, state.scenarios[0], { ...load(RECORDED.replace(from, to)), why });
  return revision ? (revision.needs ?? revision.kind) : 'same';
}

test.each([
  ['the order of keys', '{ see: alert, text: Coupon applied }', '{ text: Coupon applied, see: alert }', 'same', 'same'],
  ['a guessed wording', 'Thanks', 'Thank you', 'why', 'change'],
  ['a guessed status', '200', '201', 'why', 'change'],
  ['the target of a check', 'region "Summary"', 'main', 'why', 'change'],
  ["the actor's account", '[b,', '[a,', 'why', 'change'],
  ['the target of an action', 'button "Apply"', 'button "Use"', 'why', 'repair'],
  ['whether it runs alone', 'as: buyer', 'as: buyer\n    serial: true', 'why', 'repair'],
  ['a stated message', 'Coupon applied', 'Done', 'person', 'person'],
  ['a stated input', 'with: TEN', 'with: FIVE', 'person', 'person'],
  ['a stated actor', 'as: buyer', 'as: admin', 'person', 'person'],
  ['a stated amount, in a variable', '1096.5', '1114', 'person', 'person'],
  ['the check of a stated amount', ', json: { $.total: "{{total}}" }', '', 'person', 'person'],
])('an edit of %s in a red scenario', (_, from, to, bare, reasoned) => {
  expect([fate(from, to, undefined, 'fail'), fate(from, to, 'A guess', 'fail')]).toEqual([bare, reasoned]);
});

test('a green scenario may be edited; one that is blocked after red may only be repaired', () => {
  expect(fate('1096.5', '1114', undefined, 'pass')).toBe('change');
  expect(fate('button "Apply"', 'button "Use"', undefined, 'fail', 'blocked')).toBe('repair');
  expect(fate('Thanks', 'Thank you', undefined, 'fail', 'blocked')).toBe('why');
});

test('a criterion without an id keeps the one that it got, when the list is reordered and reworded', () => {
  const task = (...items) => ({
    title: 'T',
    body: items.map((item) => `- ${item}`).join('\n'),
    fields: {},
    comments: [],
    links: [],
  });
  const first = requirementEvents(task('The total is 96', 'Guests see no prices', 'It is fast'), undefined);
  const changes = requirementEvents(
    task('Orders can be exported', 'Guests see no prices', 'The total is 114'),
    stateOf([opened(), ...first]),
  );
  expect(changes.map(({ data }) => `${data.id} ${data.quote ?? 'dismissed'}`)).toEqual([
    'FR-4 Orders can be exported',
    'FR-1 The total is 114',
    'FR-3 dismissed',
  ]);
});
