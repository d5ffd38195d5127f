import { expect, onTestFinished, test } from 'vitest';
import { playwrightProject } from '../support/exported.ts';
import { startTrap, TRAP_FILES, TRAPS, trapFile } from '../support/trap.ts';

/** A spec polls, so on a busy machine it fails where a message shows for only a moment. docs/export.md says so. */
const MAY_BE_MISSED = ['brief-alert'];

test('on every trap page the export passes exactly where a replay does, twice in a row', async () => {
  const trap = await startTrap();
  onTestFinished(trap.close);
  const project = playwrightProject({ 'traps.qa.yaml': trapFile(TRAPS), ...TRAP_FILES });
  const { json } = await project.qa(['export', 'playwright', 'traps.qa.yaml', '--out', 'e2e', '--json']);
  const needsTool = ({ steps }) => steps.some((step) => /^(judge|missing|logs|a11y|looks):/.test(step));
  expect([...new Set(json.refused.map(({ id }) => id))]).toEqual(TRAPS.filter(needsTool).map(({ id }) => id));
  expect(await project.typeErrors('e2e')).toBe('');

  const passes = (id) => TRAPS.find((one) => one.id === id).outcome === 'pass';
  // Playwright starts a new worker and browser after each failure that it did not expect. The results are the same.
  const failing = JSON.stringify(TRAPS.map(({ id }) => id).filter((id) => !passes(id)));
  const expecting = `test.beforeEach(() => test.fail(${failing}.includes(test.info().title.split(' ')[0])));`;
  project.write('e2e/traps.spec.ts', project.read('e2e/traps.spec.ts') + expecting);

  for (const _ of ['first', 'second']) {
    const results = await project.runSpecs(trap.url);
    expect(results).toHaveLength(TRAPS.filter((one) => !needsTool(one)).length);
    expect(results.filter(({ id, passed }) => passed !== passes(id) && !MAY_BE_MISSED.includes(id))).toEqual([]);
  }
});
