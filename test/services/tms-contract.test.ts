import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { openTms } from '../../src/tms/open.ts';
import { syncCases } from '../../src/tms/sync.ts';
import { CALLER, projectWith, refusal } from './stand-ins/service.ts';
import { SYSTEMS, startTms } from './stand-ins/tms.ts';

const caseOf = (name, expected = 'The total is 96') => ({
  name,
  title: `A *coupon* <works>: ${name}`,
  notes: 'FR-2: once only\n\n- A cart',
  steps: [
    { action: 'Open the cart', expected: '' },
    { action: 'Apply TEN', expected },
  ],
});
const OUTCOMES = ['pass', 'fail', 'blocked', 'inconclusive'];
const runOf = (title, synced) => ({
  title,
  results: synced.map(({ id }, index) => ({ id, outcome: OUTCOMES[index], comment: 'why' })),
});

async function hosted(kind) {
  const service = await startTms(kind);
  const { store } = service;
  return {
    service,
    tms: (options = {}, more = {}) => openTms(projectWith({ tms: { ...service.settings, ...more } }, options), CALLER),
    writeByHand: (title) => store.cases.push({ id: store.cases.length + 1, ...SYSTEMS[kind].byHand(title) }),
    editByHand: (id) => SYSTEMS[kind].edit(store.cases[id - 1]),
    outcomesOf: (id) =>
      store.results
        .filter(({ case_id }) => case_id === Number(id))
        .map(({ status }) => OUTCOMES[SYSTEMS[kind].statuses.indexOf(status)]),
    close: service.close,
  };
}

function files() {
  const root = mkdtempSync(join(tmpdir(), 'qa-cases-'));
  mkdirSync(join(root, 'docs/test-cases/old'), { recursive: true });
  const read = (id) => readFileSync(join(root, id), 'utf8');
  let count = 0;
  return {
    tms: () => openTms(projectWith({}, { root }), CALLER),
    writeByHand: (title) =>
      writeFileSync(join(root, `docs/test-cases/old/${++count}.md`), `\ufeff# ${title}\r\nTry it\r\n`),
    editByHand: (id) => writeFileSync(join(root, id), read(id).replace('Open the cart', 'Edited by hand')),
    outcomesOf: (id) => [...read(id).matchAll(/^- Round \d: (\w+)/gm)].map(([, outcome]) => outcome),
    close: () => rmSync(root, { recursive: true }),
  };
}

describe.each(['markdown', 'testrail', 'qase'])('%s', (kind) => {
  let system: Awaited<ReturnType<typeof hosted>>;
  const sync = (...cases) => syncCases(system.tms(), 'shop-7', cases);
  const changes = async (...cases) => (await sync(...cases)).map(({ change }) => change);
  beforeEach(async () => {
    system = kind === 'markdown' ? files() : await hosted(kind);
  });
  afterEach(() => system.close());

  test('a case is created once, found again past the first page, and updated in place', async () => {
    for (let number = 0; number < 260; number++) system.writeByHand(`Old case ${number}`);
    expect(await changes(caseOf('once'))).toEqual(['created']);
    expect(await changes(caseOf('once'))).toEqual(['unchanged']);
    const changed = { ...caseOf('once', 'The total is 90'), title: 'Renamed' };
    expect(await changes(changed)).toEqual(['updated']);
    const stored = await system.tms().list();
    expect(stored).toHaveLength(261);
    expect(stored.find(({ title }) => title === 'Renamed').steps).toEqual(changed.steps);
  });

  test('a case of the same name for another task is another case', async () => {
    const [ours] = await sync(caseOf('once'));
    const [theirs] = await syncCases(system.tms(), 'shop-9', [caseOf('once')]);
    expect(theirs.id).not.toBe(ours.id);
  });

  test('what a person wrote or edited is neither doubled nor overwritten', async () => {
    system.writeByHand(caseOf('theirs').title.toUpperCase());
    const [ours] = await sync(caseOf('ours'));
    system.editByHand(ours.id);
    const before = await system.tms().list();
    expect(await changes(caseOf('theirs'), caseOf('ours', 'Something new'))).toEqual(['kept', 'kept']);
    expect(await system.tms().list()).toEqual(before);
  });

  test('each outcome is posted once for a run, and survives an update of its case', async () => {
    const synced = await sync(...OUTCOMES.map((name) => caseOf(name)));
    for (const title of ['Round 1', 'Round 1', 'Round 2']) await system.tms().post(runOf(title, synced));
    expect(await changes(caseOf('pass', 'Something new'))).toEqual(['updated']);
    expect(synced.map(({ id }) => system.outcomesOf(id))).toEqual(OUTCOMES.map((outcome) => [outcome, outcome]));
  });

  describe.runIf(kind !== 'markdown')('over HTTP', () => {
    test('a rate limit is waited out', async () => {
      const { service } = system;
      service.intercept = () => (service.calls.length % 2 ? refusal(429, {}, { 'retry-after': 0 }) : undefined);
      await system.tms().post(runOf('Round 1', await sync(caseOf('once'))));
      expect(Object.values(service.store).map(({ length }) => length)).toEqual([1, 1, 1]);
    });

    test('when the answer to each write is lost, repeating the work doubles nothing', async () => {
      const { service } = system;
      service.intercept = ({ method }, usual) => (method === 'GET' ? undefined : usual() && refusal(504, {}));
      const work = async () => system.tms().post(runOf('Round 1', await sync(caseOf('once'))));
      for (const _ of ['case', 'run', 'result']) await expect(work()).rejects.toThrow(/504/);
      await work();
      expect(Object.values(service.store).map(({ length }) => length)).toEqual([1, 1, 1]);
    });

    test('a wrong token, a missing project and a strange answer are errors, never an empty list', async () => {
      await expect(system.tms({ token: 'another' }).list()).rejects.toMatchObject({ code: 'service-unauthorized' });
      await expect(system.tms({}, { project: kind === 'qase' ? 'NOPE' : 9 }).list()).rejects.toThrow(/project/i);
      for (const text of ['', '{}', '{"status":false}']) {
        system.service.intercept = () => ({ text });
        await expect(system.tms().list()).rejects.toMatchObject({ code: 'service-unreadable' });
      }
    });
  });
});
