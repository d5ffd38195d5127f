import { afterAll, describe, expect, test } from 'vitest';
import { appNames, loadApp } from '../../evals/lib/apps.mjs';
import { prober } from '../support/probes.ts';

const { shows, close } = prober();
afterAll(close);

describe.each(appNames())('%s', (name) => {
  const app = loadApp(name);
  const bugs = Object.keys(app.bugs);

  test.each(bugs)('%s shows alone, and no other bug causes it', async (bug) => {
    const others = bugs.filter((other) => other !== bug);
    expect({ on: await shows(app, bug, [bug]), off: await shows(app, bug, others) }).toEqual({ on: true, off: false });
  });
});
