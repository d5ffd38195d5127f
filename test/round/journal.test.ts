import { appendFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { claimFindingId, reserveFindingIds } from '../../src/session/finding-ids.ts';
import { fold } from '../../src/session/fold.ts';
import { journalFiles } from '../../src/session/journal.ts';
import { Session } from '../../src/session/session.ts';
import { verdictsOf } from '../../src/session/verdicts.ts';
import { event, finding, opened, ran, recorded, required, stamped, stateOf } from './events.ts';

const TOOL = { transition: 'start', role: 'tool' };

function session() {
  const root = mkdtempSync(join(tmpdir(), 'qa-journal-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const made = new Session(root, 'task-0123456789');
  made.append(TOOL, opened(), required('A'));
  return { made, file: join(made.folder, journalFiles(made.folder)[0]), reread: () => new Session(root, made.id) };
}

test('an append that was cut at any byte is lost whole, and the next one goes on', () => {
  const { made, file, reread } = session();
  const before = readFileSync(file);
  made.append(TOOL, required('Ж'), required('C'));
  const whole = readFileSync(file);
  for (let length = before.length; length < whole.length - 1; length++) {
    writeFileSync(file, whole.subarray(0, length));
    expect([reread().state.requirements.length, reread().damage]).toEqual([1, []]);
  }
  made.append(TOOL, required('D'));
  expect([reread().state.requirements.map(({ id }) => id), reread().damage]).toEqual([['A', 'D'], []]);
});

test('a broken line in the middle is damage, and a newer version is refused', () => {
  const { file, reread } = session();
  appendFileSync(file, '<<<<<<< HEAD\n');
  expect(reread().damage).toEqual([expect.stringMatching(/:2 {2}is not an event/)]);
  appendFileSync(file, `${JSON.stringify({ ...stamped([opened()])[0], v: 2 })}\n`);
  expect(() => reread().state).toThrow('newer Proofmark');
});

test('IDs start above those that were imported', async () => {
  const { made } = session();
  reserveFindingIds(made.root, 40);
  const claims = await Promise.all([1, 2, 3].map(() => claimFindingId(made)));
  expect(claims.map(({ id }) => id).sort()).toEqual(['B-41', 'B-42', 'B-43']);
});

const name = fc.constantFrom('s', 't');
const anyEvent = fc.oneof(
  fc.constant(opened()),
  name.map((id) => recorded(id, 'A')),
  fc.tuple(name, fc.constantFrom('pass', 'fail', 'blocked', 'inconclusive')).map(([id, outcome]) => ran(id, outcome)),
  name.map((id) => finding(id, { scenarios: [id] })),
  fc
    .tuple(name, fc.constantFrom('withdrawn', 'closed-by-decision', 'awaiting-decision'))
    .map(([key, status]) => event('finding-status', { key, status })),
  fc.constant(event('finding-merged', { key: 's', into: 't' })),
);
const history = fc
  .array(anyEvent, { maxLength: 25 })
  .map((rest) => [opened(), required('A'), recorded('s', 'A'), recorded('t', 'A'), ...rest]);

test('the fold leaves its events alone, and gives one state in whatever order they were read', () => {
  const shuffled = history
    .map(stamped)
    .chain((events) => fc.tuple(fc.constant(events), fc.shuffledSubarray(events, { minLength: events.length })));
  fc.assert(
    fc.property(shuffled, ([events, mixed]) => {
      const before = JSON.stringify(events);
      expect(fold('x', mixed)).toEqual(fold('x', events));
      expect(JSON.stringify(events)).toBe(before);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test('a round passes only if each scenario passed in it and none failed in it, whatever was done to findings', () => {
  let passes = 0;
  fc.assert(
    fc.property(history, fc.boolean(), (earlier, endsGreen) => {
      const events = endsGreen ? [...earlier, ran('s', 'pass'), ran('t', 'pass')] : earlier;
      if (verdictsOf(stateOf(events)).verdict !== 'pass') return;
      passes++;
      const last = events.slice(events.findLastIndex(({ type }) => type === 'round-opened'));
      const runs = last
        .filter(({ type }) => type === 'scenario-ran')
        .map(({ data }) => `${data.scenario} ${data.outcome}`);
      expect(runs).toEqual(expect.arrayContaining(['s pass', 't pass']));
      expect(runs.join()).not.toContain('fail');
    }),
    { seed: 7, numRuns: 500 },
  );
  expect(passes).toBeGreaterThan(50);
});
