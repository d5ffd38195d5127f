// What a project's history costs: the same commands with 25 sessions and with 2,500.
import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { race } from '../lib/bench.mjs';
import { count, within } from '../lib/table.mjs';

const [FEW, MANY, MOST_GROWTH] = [25, 2500, 2];
const DAY_MS = 86_400_000;

const taskOf = (number) =>
  `# Items ${number}\n\n## Acceptance criteria\n\n- AC1: An item keeps its name.\n- AC2: An item has a price.\n`;
const scenario = (id, covers, json) => ({
  id,
  covers,
  steps: [
    { api: 'POST /api/items', body: { name: 'tea' }, save: { item: '$.id' } },
    { api: 'GET /api/items/{{item}}', json },
  ],
});
const SCENARIOS = {
  scenarios: [scenario('name', 'AC1', { '$.name': 'tea' }), scenario('price', 'AC2', { '$.price': 3 })],
};

/** The files of one real round that has a finding. */
async function modelSession({ qa, write, dir, url }) {
  write('model/.qa/profile.yaml', `environments: { local: { url: "${url}" } }\n`);
  write('model/tasks/item-0.md', taskOf(0));
  write('model/a.qa.yaml', JSON.stringify(SCENARIOS));
  const cwd = join(dir, 'model');
  // The round fails, as it is meant to.
  await qa(['run', 'tasks/item-0.md', '--scenarios', 'a.qa.yaml'], { cwd }).catch((error) => {
    if (!error.message.includes('exited 1:')) throw error;
  });
  const [id] = readdirSync(join(cwd, '.qa/sessions'));
  const folder = join(cwd, '.qa/sessions', id);
  rmSync(join(folder, 'evidence'), { recursive: true, force: true });
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  return { id, files: files.map((name) => [name, readFileSync(join(folder, name), 'utf8')]) };
}

/** A git project with copies of that round, each of a task of its own, five on each past day, and all rendered. */
async function history({ qa, run, write, dir }, model, size) {
  const name = `history-${size}`;
  const cwd = join(dir, name);
  mkdirSync(join(cwd, '.qa'), { recursive: true });
  cpSync(join(dir, 'model/.qa/profile.yaml'), join(cwd, '.qa/profile.yaml'));
  for (let number = 1; number <= size; number++) {
    const task = `tasks/item-${number}.md`;
    const id = `item-${number}-${createHash('sha256').update(`file:${task}`).digest('hex').slice(0, 10)}`;
    const day = new Date(Date.now() - (2 + Math.floor(number / 5)) * DAY_MS).toISOString().slice(0, 10);
    const own = (text) =>
      text
        .replaceAll(model.id, id)
        .replaceAll('item-0', `item-${number}`)
        .replaceAll('Items 0', `Items ${number}`)
        .replaceAll('"B-1"', `"B-${number}"`)
        .replace(/\d{4}-\d\d-\d\d/g, day);
    write(`${name}/${task}`, taskOf(number));
    write(`${name}/.qa/findings/B-${number}.1.key${number}`, `${id}\n`);
    for (const [file, text] of model.files) write(`${name}/.qa/sessions/${id}/${file}`, own(text));
  }
  const options = { cwd, env: { QA_HOME: join(dir, `home-${size}`) } };
  await qa(['render'], options);
  const git = (...args) =>
    run(['git', '-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', ...args], options);
  for (const args of [['init'], ['add', '.'], ['commit', '-qm', 'History']]) await git(...args);
  return (...args) => qa(args, options);
}

export async function measure(bench) {
  const model = await modelSession(bench);
  const projects = { few: await history(bench, model, FEW), many: await history(bench, model, MANY) };
  const row = async (work, argsFor) => {
    const calls = { few: 0, many: 0 };
    const call = (size) => () => projects[size](...argsFor(++calls[size]));
    // The first call of each also starts the daemon and the browser.
    await race({ few: call('few'), many: call('many') }, 1);
    const times = await race({ few: call('few'), many: call('many') }, Math.min(bench.rounds * 3, FEW - 1));
    return within(`${work} with ${count(MANY)} sessions`, times.many, [`${FEW} sessions`, times.few], MOST_GROWTH);
  };
  try {
    return [
      await row('`qa start` on a new task', (call) => ['start', `Item number ${call} of the new range keeps its name`]),
      await row('`qa start` of a retest', (call) => ['start', `tasks/item-${call}.md`]),
      await row('`qa next`', () => ['next', '--session', 'item-1-']),
      await row('`qa day`', () => ['day']),
    ];
  } finally {
    for (const qa of Object.values(projects)) await qa('stop');
  }
}
