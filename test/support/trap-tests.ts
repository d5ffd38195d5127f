import { beforeAll, expect, test } from 'vitest';
import { workspace } from './cli.ts';
import { startTrap, TRAP_FILES, trapFile } from './trap.ts';

/** Replays traps in one run, with a test of each one's outcome. Gives the results by id, once the run is over. */
export function testTraps(traps) {
  const results = {};
  beforeAll(async () => {
    const app = await startTrap();
    const project = workspace({ ...TRAP_FILES, 'traps.qa.yaml': trapFile(traps) });
    const run = await project.qa(['replay', 'traps.qa.yaml', '--base-url', app.url, '--json']);
    await Promise.all([app.close(), project.close()]);
    expect(run.exit, run.stdout.slice(0, 500)).toBe(1);
    for (const result of run.json.results) results[result.id] = result;
  }, 1_200_000);

  test.each(traps.map(({ id, outcome, reason }) => [id, outcome, reason]))('%s is %s', (id, outcome, reason) => {
    expect([results[id].outcome, results[id].reason]).toEqual([outcome, reason && expect.stringContaining(reason)]);
  });
  return results;
}
