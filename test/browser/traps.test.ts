import { describe, expect, test } from 'vitest';
import { testTraps } from '../support/trap-tests.ts';
import { CONTROLS } from '../support/traps/controls.ts';
import { SURROUNDINGS } from '../support/traps/surroundings.ts';
import { VERDICTS } from '../support/traps/verdicts.ts';

const results = testTraps([...VERDICTS, ...CONTROLS, ...SURROUNDINGS]);

describe('the evidence', () => {
  const all = (id, key) => results[id].steps.flatMap((step) => step[key] ?? []);

  test.each([
    ['brief-alert', 'alert', 'Out of stock'],
    ['confirm-undeclared', 'dialog', 'confirm "Delete Ann?" dismissed'],
    ['leave-page-prompt', 'dialog', 'leave-page prompt accepted'],
    ['retried-write', 'server-error', 'POST /api/second-try 503'],
  ])('of %s observes the %s', (id, kind, text) => {
    expect(all(id, 'observations')).toContainEqual({ kind, text });
  });

  test('of a declared dialog has its text, and is no surprise', () => {
    expect(all('no-confirmation-twin', 'effects')).toContainEqual({
      kind: 'dialog',
      text: 'confirm "Delete Ann?" accepted',
    });
    expect(all('no-confirmation-twin', 'observations').map(({ kind }) => kind)).not.toContain('dialog');
  });

  test('is labelled where a stub or an expression stood in for the application', () => {
    const labels = ['stubbed-reply', 'eval-declared-to-mutate', 'offline-and-back'].map(
      (id) => results[id].labels ?? [],
    );
    expect(labels).toEqual([['stubbed'], ['mutated'], []]);
  });

  test('of a target that is gone or has a twin lists targets that would work', () => {
    expect(all('button-gone', 'candidates')).toEqual(['button "Buy now"']);
    expect(all('button-has-a-twin', 'candidates')).toEqual(['button "Buy" nth 1', 'button "Buy" nth 2']);
  });
});
