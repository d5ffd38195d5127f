import { describe, expect, test } from 'vitest';
import { findCriteria } from '../../src/tracker/criteria.ts';

const read = (body, comments = [], fields = {}) =>
  findCriteria({
    body,
    fields,
    comments: comments.map((comment) => (typeof comment === 'string' ? { body: comment } : comment)),
  }).map(({ id, quote }) => (id ? `${id}|${quote}` : quote));

const A = 'A coupon lowers the total';
const B = 'A used coupon is refused';

describe('the same criteria, however they are written', () => {
  test.each([
    `- FR-1: ${A}\n- FR-2: ${B}`,
    `* FR-1. ${A}\n\n\n* FR-2. ${B}`,
    `- [ ] FR-1: ${A}\n- [x] FR-2: ${B}`,
    `• FR-1 ${A}\n• FR-2 ${B}`,
    `☐ fr-1 — ${A}\r\n☐ Fr-2 — ${B}`,
    `1. **FR-1:** ${A}\n2. **FR-2**: ${B}`,
    `a) [FR-1] ${A}\nb) (FR-2) ${B}`,
    `Exported from the wiki\n\n# SHOP-7: Coupons\n\n## Requirements\n\n| ID | Text |\n|-|-|\n| FR-1 | ${A} |\n| FR-2 | ${B} |`,
    `---\nstatus: ready\n---\n\n# SHOP-7: Coupons\n\n- FR-1: ${A}\n- FR-2: ${B}`,
    `## SHOP-7: Coupons\n\n### Acceptance criteria\n\n| ID | Text |\n|-|-|\n| FR-1 | ${A} |\n| FR-2 | ${B} |`,
    `# SHOP-7: Coupons\n\nFR-1: ${A}\nFR-2: ${B}`,
    `FR‑1:\u00a0A coupon\nlowers the total\n\n\`FR-2\` ${B}`,
    `## FR-1\n\n${A}\n\n## FR-2\n${B}\n\n## Notes\nNone`,
    `**FR-1**\n\n${A}\n\n**FR-2**\n\n${B}\n\nThanks!`,
    `| ID | Text | Priority |\n|-|-|-|\n| FR-1 | ${A} | High |\n| | |\n\n| FR-2 | ${B} | Low |`,
    `Title\n\n| | |\n|-|-|\n| ${A} | FR-1 |\n| ${B} | FR-2 |`,
    `- Coupons\n  - FR-1: ${A}\n  - FR-2: ${B}`,
    `We want:\n- speed\n\nSteps to reproduce:\n1. Open the cart\n\nACCEPTANCE CRITERIA\n- FR-1: ${A}\n- FR-2: ${B}`,
    `- FR-1: ${A}\n- FR-2: ${B}\n- ~~FR-3: dropped~~\n\n<!-- - FR-4: template -->\n\n## Out of scope\n- FR-9: Gift cards`,
  ])('%j', (body) => expect(read(body)).toEqual([`FR-1|${A}`, `FR-2|${B}`]));

  test.each([
    `- ${A}\n- ${B}`,
    `## Background\n- old\n\n## Acceptance criteria\n### Cart\n- [ ] ${A}\n### Errors\n- [ ] ${B}\n## Links\n- wiki`,
    `**Шаги воспроизведения**\n1. Открыть\n\n**Критерии приёмки**\n– ${A}\n– ${B}`,
    `## Hyväksymisehdot\n1) ${A}\n2) ${B}`,
    `- Steps to reproduce:\n  1. Open\n- Expected result:\n  - ${A}\n  - ${B}`,
    `## Acceptance criteria\n\n${A}\n\n${B}`,
    `| # | Requirement |\n|-|-|\n| 1 | ${A} |\n| 2 | ${B} |`,
  ])('without ids: %j', (body) => expect(read(body)).toEqual([A, B]));
});

test('steps to reproduce, prose and look-alikes of ids are no criteria', () => {
  expect(read('It crashes.\n\n### Steps to reproduce\n1. Open\n2. Click\n\n### Environment\n- Chrome')).toEqual([]);
  expect(read('SHOP-12: broke it.\n\nStep 1: open\n\n| User | Role |\n|-|-|\n| ann | admin |')).toEqual([]);
  const lookalikes = ['HTTP 500 is never shown', 'UTF-8 names work', 'Page 2: has 2*3*4 rows', 'S3 upload of `a<b`'];
  expect(read(lookalikes.map((line) => `- ${line}`).join('\n'))).toEqual(lookalikes);
});

test('an item keeps its sub-items, and an item with no id stays in its list', () => {
  expect(read('- AC1: Refused when:\n  - empty\n  - too long\n- It is logged')).toEqual([
    'AC1|Refused when: empty; too long',
    'It is logged',
  ]);
});

test('each Gherkin scenario is a criterion, fenced or not, in any language', () => {
  const feature =
    'Feature: Coupons\n  Background:\n    Given a cart\n\n  @AC1\n  Scenario: Once\n    When I apply TEN\n    Then I pay 90\n\n' +
    '  Scenario Outline: AC2 Bad codes\n    When I apply <c>\n    Then it is refused\n    Examples:\n      | c |\n      | X |\n';
  const expected = [
    'AC1|Once: When I apply TEN Then I pay 90',
    'AC2|Bad codes: When I apply <c> Then it is refused Examples: | c | | X |',
  ];
  expect(read(feature)).toEqual(expected);
  expect(read(`Intro\n\n\`\`\`gherkin\n${feature}\`\`\``)).toEqual(expected);
  expect(read('Сценарий: Вход\nКогда я вхожу\nТогда вижу имя')).toEqual(['Вход: Когда я вхожу Тогда вижу имя']);
  expect(read('**Given** a cart\n**When** I pay\n**Then** it empties')).toEqual([
    'Given a cart When I pay Then it empties',
  ]);
  expect(read('Scenario: a customer complains\nThey wrote twice.')).toEqual([]);
});

test('a custom field holds criteria', () => {
  expect(read('Some prose', [], { AC: A })).toEqual([A]);
  expect(read(`- AC1: ${A}`, [], { AC: `- AC1: ${A}\n- AC2: ${B}` })).toEqual([`AC1|${A}`, `AC2|${B}`]);
});

describe('comments', () => {
  const body = `- AC1: ${A}\n- AC2: ${B}`;
  test.each([
    'AC2: It gives 409',
    'ac-2 — It gives 409',
    'We talked.\n\n- **AC2:** It gives 409',
    'Update to AC2: It gives 409',
    'AC2 is now: It gives 409',
    'AC2 (changed): It gives 409',
    'Agreed with Ann. AC2: It gives 409',
    `> AC2: ${B}\n\nAC2: It gives 409`,
  ])('%j changes the criterion', (comment) => {
    expect(read(body, ['AC2: It gives 400', comment])).toEqual([`AC1|${A}`, 'AC2|It gives 409']);
  });

  test.each([
    'AC2 fails on staging',
    'AC2: done',
    'AC2: fixed in 1.2',
    'AC2: is that so?',
    'About AC2: this is hard',
    '> AC2: something else',
    '- lunch\n- SHOP-9: another ticket',
    '- AC2: a status line of ours\n\nproofmark:0123456789abcdef',
    { body: 'AC2: for staff only', internal: true },
  ])('%j changes nothing', (comment) => expect(read(body, [comment])).toEqual([`AC1|${A}`, `AC2|${B}`]));

  test('a new id or a list of criteria adds to them', () => {
    expect(read(body, ['AC3: It expires', 'More acceptance criteria:\n- It is logged']).slice(2)).toEqual([
      'AC3|It expires',
      'It is logged',
    ]);
  });
});
