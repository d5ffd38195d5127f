import { expect } from 'vitest';

/** What a user would read when `act` is refused as bad input. */
export function refusalOf(act) {
  try {
    act();
  } catch (error) {
    if (error.next === undefined) throw error;
    expect(error.exit).toBe(2);
    return `${error.message}\n${error.next}`;
  }
  return expect.unreachable('it was not refused');
}
