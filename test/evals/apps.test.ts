import { afterAll, describe, expect, test } from 'vitest';
import { appNames, loadApp } from '../../evals/lib/apps.mjs';
import { prober } from '../support/probes.ts';

const { shows, close } = prober();
afterAll(close);
const flat = (text) => text.replace(/\s+/g, ' ');

describe.each(appNames())('%s', (name) => {
  const app = loadApp(name);
  const bugs = Object.keys(app.bugs);

  test('the answer key quotes its tickets, and each bug breaks criteria that exist', () => {
    expect(bugs.length).toBeGreaterThanOrEqual(12);
    expect(app.read('logins.md')).not.toBe('');
    for (const [key, criteria] of Object.entries(app.tickets))
      for (const quote of Object.values(criteria)) expect(flat(app.read(`tickets/${key}.md`))).toContain(flat(quote));
    for (const bug of Object.values(app.bugs)) {
      expect(Object.keys(app.tickets[bug.ticket])).toEqual(expect.arrayContaining(bug.breaks));
      expect(bug.symptom).toMatch(new RegExp(bug.signs, 'i'));
    }
  });

  test.each(bugs)('%s shows with all bugs on, and not on the clean build', async (bug) => {
    expect({ on: await shows(app, bug, bugs), off: await shows(app, bug, []) }).toEqual({ on: true, off: false });
  });
});
