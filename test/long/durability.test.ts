import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { GOAL, notesProject, price, STORED, worded } from '../round/notes-app.ts';
import { OLD_SESSIONS, SWEPT } from '../support/archive.ts';
import { workspace } from '../support/cli.ts';
import { failAtEachWrite, qaHere } from '../support/failing-writes.ts';
import { filesOf } from '../support/files.ts';

const RUN = ['run', 'task.md', '--agent', 'none', '--scenarios', 'given.qa.yaml'];

async function brokenNotes() {
  const project = await notesProject({
    files: { 'given.qa.yaml': JSON.stringify({ defaults: { timeout: '2m' }, scenarios: [STORED, price()] }) },
  });
  onTestFinished(project.close);
  project.app.total = 114;
  return project;
}

/** Repeats the command, as its user would. It must end the very round that was cut short, unless that had ended. */
async function resume({ dir, qa, write }, round) {
  const journals = Object.entries(filesOf(dir)).filter(([path]) => path.endsWith('.jsonl'));
  const ended = journals.flatMap(([, text]) => text.match(/"wrapped-up".*\n/g) ?? []).length === round;
  if (ended) expect((await qa(['check'])).text, write).toMatch(/^Checked .* no problems/);
  const { json, text } = await qa(RUN);
  expect(json.round, `${write}\n${text}`).toBe(ended ? round + 1 : round);
  expect(json.scenarios[0], `${write}\n${text}`).toMatchObject({ outcome: 'pass' });
  expect(text, write).not.toContain('by hand');
  expect((await qa(['check'])).text, write).toMatch(/^Checked 1 session .* no problems/);
  for (const [path, before] of journals) expect(readFileSync(join(dir, path), 'utf8'), write).toBe(before);
  return json;
}

test.for(['kill', 'full'])(
  'a round that fails at each of its writes in turn (%s) resumes to the same verdict',
  async (how) => {
    const writes = await failAtEachWrite(await brokenNotes(), RUN, how, async (attempt) => {
      const { failed, write } = attempt;
      if (how === 'kill') expect(failed.signal, write).toBe('SIGKILL');
      // Removing a file needs no space, so a round may end in spite of a disk that fills at its last change.
      else if (failed.exit !== 1)
        expect([failed.exit, failed.stderr], write).toEqual([4, expect.stringContaining('Free some disk')]);
      expect(await resume(attempt, 1), write).toMatchObject({
        verdict: 'fail',
        requirements: [{ verdict: 'pass' }, { verdict: 'fail' }],
        findings: [{ requirement: 'AC2', status: 'open' }],
      });
    });
    expect(writes).toBeGreaterThan(30);
  },
);

test('a retest that is killed at each write still moves the folder, mends the link and sees the fix', async () => {
  const project = await brokenNotes();
  vi.useFakeTimers({ toFake: ['Date'], now: new Date(2020, 2, 4, 12) });
  const first = await qaHere(project.dir, project.env, RUN).finally(() => vi.useRealTimers());
  expect(first.json.session).toContain('2020-03-04');
  project.write('notes.md', `[report](${first.json.report})`);
  Object.assign(project.app, { total: 96, build: 'two' });
  await failAtEachWrite(project, RUN, 'kill', async (attempt) => {
    const { dir, write } = attempt;
    const json = await resume(attempt, 2);
    expect(json, write).toMatchObject({ verdict: 'pass', findings: [{ id: 'B-1', status: 'fixed' }] });
    expect(readFileSync(join(dir, 'notes.md'), 'utf8'), write).toBe(`[report](${json.report})`);
    expect(existsSync(join(dir, first.json.session)), write).toBe(false);
  });
});

test('a hand-in that is killed at each write is repeated, and keeps each lesson once', async () => {
  const project = await brokenNotes();
  const kept = ['Prices hold tax', 'Seed by the import page', 'a harmless message', '12 pens', 'The footer is dead'];
  const [product, here, noise, stock, side] = kept;
  const document = {
    ...GOAL,
    findings: [worded('B-1')],
    lessons: [
      { address: 'product', observation: 'Seen', rule: product },
      { address: 'project', observation: 'Seen', rule: here },
    ],
    quirks: [{ kind: 'noise', text: noise, why: 'A widget' }],
    environment: { stock },
    'side-findings': [side],
  };
  project.env.QA_NO_HOST = '1';
  project.write('hand-in.yaml', JSON.stringify(document));
  await project.qa(['start', 'task.md']);
  await project.qa(['do', 'given.qa.yaml']);
  const SUBMIT = ['submit', 'hand-in.yaml'];
  const writes = await failAtEachWrite(project, SUBMIT, 'kill', async ({ dir, qa, write, failed }) => {
    expect(failed.signal, write).toBe('SIGKILL');
    const repeated = await qa(SUBMIT);
    // Where the report had been delivered, the goal is refused, and `qa next` ends the round.
    const late = repeated.json.problems.length > 0;
    for (const problem of repeated.json.problems) expect(problem, write).toContain('the round was delivered');
    const { exit, json, text } = late ? await qa(['next', '--session', 'task']) : repeated;
    expect([exit, json.verdict, json.stage, json.round], `${write}\n${text}`).toEqual([0, 'fail', 'open', 1]);
    expect((await qa(['check'])).text, write).toMatch(/^Checked 1 session .* no problems/);
    const stores = Object.entries(filesOf(dir)).filter(([path]) =>
      /(general|lessons|quirks|state|side-findings)\.\w+$/.test(path),
    );
    const stored = stores.map(([, content]) => content).join();
    expect(
      kept.map((words) => stored.split(words).length - 1),
      write,
    ).toEqual([1, 1, 1, 1, 1]);
  });
  expect(writes).toBeGreaterThan(20);
});

test.for(['kill', 'full'])(
  'a sweep that fails at each write (%s) is finished by the next, with every link and file',
  async (how) => {
    const project = workspace(OLD_SESSIONS);
    onTestFinished(project.close);
    const writes = await failAtEachWrite(project, ['sweep'], how, async ({ dir, qa, write }) => {
      expect((await qa(['sweep'])).exit, write).toBe(0);
      expect(filesOf(dir), write).toEqual(SWEPT);
    });
    expect(writes).toBeGreaterThan(15);
  },
);
