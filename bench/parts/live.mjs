import { race } from '../lib/bench.mjs';
import { agentBrowser, playwrightCli } from '../lib/peers.mjs';
import { count, faster, within } from '../lib/table.mjs';

const BATCH = 20;
const LOOK_LIMIT = 4000;

const perClick = (batch) => async () => ({ ms: (await batch()).ms / BATCH });

async function clicks({ qa, run, url, rounds }, playwright, agent) {
  await qa(['open', '/form']);
  await playwright('open', `${url}/form`);
  await agent('open', `${url}/form`);
  const contenders = {
    ours: () => qa(['click', 'button "Add"']),
    playwright: () => playwright('click', "getByRole('button', { name: 'Add' })"),
    node: () => run([process.execPath, '-e', '0']),
    batch: perClick(() => qa(['do', '-'], { stdin: '- click: button "Add"\n'.repeat(BATCH) })),
    agent: () => agent('click', 'button[onclick]'),
    agentBatch: perClick(() => agent('batch', ...Array(BATCH).fill('click button[onclick]'))),
  };
  await race(contenders, 1);
  const times = await race(contenders, rounds * 3);
  await qa(['see', 'css "#total"', '--text', String((rounds * 3 + 1) * (BATCH + 1))]);
  return [
    faster('One warm `qa click`', times.ours, ['playwright-cli', times.playwright], 4, 8),
    within('One warm `qa click`', times.ours, ['`node -e 0`', times.node], 2),
    within(`A click in a batch of ${BATCH}`, times.batch, ['agent-browser, one command', times.agent], 3, 'level'),
    within(`A click in a batch of ${BATCH}`, times.batch, ['agent-browser, in its own batch', times.agentBatch]),
  ];
}

async function look({ qa, url }, playwright) {
  await qa(['open', '/table?rows=500']);
  await playwright('goto', `${url}/table?rows=500`);
  const ours = (await qa(['look'])).stdout.length;
  const theirs = (await playwright('snapshot')).stdout.length;
  const reachesLast = (await qa(['look', '--find', 'Customer 500'])).stdout.includes('customer500@example.com');
  return {
    work: '`qa look` on 500 rows',
    ours: `${count(ours)} characters`,
    against: `playwright-cli: ${count(theirs)}`,
    result: reachesLast ? '`--find` reaches row 500' : 'row 500 is out of reach',
    least: count(LOOK_LIMIT),
    met: ours <= LOOK_LIMIT && reachesLast,
  };
}

export async function measure(bench) {
  const [playwright, agent] = [await playwrightCli(bench), await agentBrowser(bench)];
  try {
    return [...(await clicks(bench, playwright, agent)), await look(bench, playwright)];
  } finally {
    await Promise.allSettled([playwright('close'), agent('close'), bench.qa(['stop'])]);
  }
}
