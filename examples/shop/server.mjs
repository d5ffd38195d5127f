// Starts the shop: `node server.mjs [--build buggy|fixed] [--port N] [--log FILE]`.
import { appendFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { createShop } from './app/shop.mjs';

const { PORT = '3000', SHOP_BUILD = 'buggy', SHOP_PASSWORD } = process.env;
const { values } = parseArgs({
  options: {
    build: { type: 'string', default: SHOP_BUILD },
    port: { type: 'string', default: PORT },
    log: { type: 'string' },
  },
});

if (!SHOP_PASSWORD || !['buggy', 'fixed'].includes(values.build)) {
  console.error('Set SHOP_PASSWORD to any password for the accounts; --build is buggy or fixed.');
  process.exit(2);
}

const log = (record) => values.log && appendFileSync(values.log, `${JSON.stringify(record)}\n`);
const server = createShop({ build: values.build, password: SHOP_PASSWORD, log });
server.listen(Number(values.port), '127.0.0.1', () => {
  console.log(`The ${values.build} shop is at http://127.0.0.1:${server.address().port}`);
});
