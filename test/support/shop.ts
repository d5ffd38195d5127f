import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createShop } from '../../examples/shop/app/shop.mjs';
import { ROOT } from './cli.ts';

export const SHOP = join(ROOT, 'examples/shop');
export const SHOP_ENV = { SHOP_PASSWORD: 'oolong-7-kettles' };

const PATHS = ['tasks/shop-7.md', 'tasks/shop-9.md', 'scenarios/coupons.qa.yaml', 'scenarios/checkout.qa.yaml'];

/** The shop's tasks and scenarios, as files for `workspace()`. */
export const SHOP_FILES = Object.fromEntries(PATHS.map((path) => [path, readFileSync(join(SHOP, path), 'utf8')]));

/** The shop on a free port. `deploy(build)` puts another build, with fresh data, at the same address. */
export async function startShop(build = 'buggy', { logFile = '' } = {}) {
  const log = (record) => logFile && appendFileSync(logFile, `${JSON.stringify(record)}\n`);
  const shop = (name) => createShop({ build: name, password: SHOP_ENV.SHOP_PASSWORD, log });
  const server = shop(build);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    deploy: (name) => server.removeAllListeners('request').on('request', shop(name).listeners('request')[0]),
    close: () => {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}
