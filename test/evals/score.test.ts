import { expect, test } from 'vitest';
import { score } from '../../evals/lib/score.mjs';

test.each([
  ['Counting the days', 1],
  ['Changing my mind', 0],
])('a finding under the scenario name "%s" reports %i bugs', (criterion, found) => {
  const key = { counting: 'Counting the days', withdrawing: 'Changing my mind' };
  const bugs = [{ id: 'short-months', breaks: ['counting'], signs: 'day count' }];
  const criteria = [
    { id: 'Counting the days', quote: 'Then the request shows its length', verdict: 'fail' },
    { id: 'Changing my mind', quote: 'And I can ask for the same days again', verdict: 'pass' },
  ];
  const findings = [{ id: 'F1', criterion, text: 'The day count is wrong' }];
  expect(score({ criteria, findings }, { key, ticket: '', bugs }).found).toBe(found);
});
