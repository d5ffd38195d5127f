import { expect, test } from 'vitest';
import { captured } from '../../src/runner/captured.ts';
import { Masker } from '../../src/secrets/masker.ts';

test('a secret that straddles the cut leaves no part behind, and other text is only cut', () => {
  const text = `The page says tea-4-two-and-two-4-tea${'.'.repeat(50)}`;
  const masker = new Masker();
  expect(captured(text, masker, 24)).toMatch(/^The page says tea-4-two.* \(cut: 87 characters in all\)$/);
  masker.add('tea-4-two-and-two-4-tea');
  expect(captured(text, masker, 24)).toMatch(/^The page says \*{3}\.+.* \(cut: 87 characters in all\)$/);
});
