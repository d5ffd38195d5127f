import { machine } from '../../support/machine.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../../support/shop.ts';
import { TASK } from '../../support/tester.ts';

export const VERDICTS = { 'FR-1': 'pass', 'FR-2': 'fail', 'FR-3': 'pass', 'FR-4': 'pass' };
export const verdictsIn = ({ requirements }) =>
  Object.fromEntries(requirements.map(({ id, verdict }) => [id, verdict]));

/** A machine whose project has the shop's task, and a profile that keeps the password in the environment. */
export async function shopMachine(harness, { build = 'buggy', profile = '', task = SHOP_FILES[TASK] } = {}) {
  const shop = await startShop(build);
  const files = {
    [TASK]: task,
    '.qa/profile.yaml': `environments:
  local: { url: "${shop.url}" }
actors:
  admin: { basic: [admin, "{{secret.SHOP_PASSWORD}}"] }
${profile}`,
  };
  const m = await machine(harness, { files, env: SHOP_ENV, servers: [shop.url] });
  return { ...m, close: () => m.close().then(shop.close) };
}
