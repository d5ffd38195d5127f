import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workspace } from '../support/cli.ts';
import { SHOP_ENV, SHOP_FILES } from '../support/shop.ts';

const HEAD = `
actors:
  buyer:
    basic: [buyer, "{{secret.SHOP_PASSWORD}}"]
    login:
      - open: /login
      - { fill: textbox "Email", with: buyer@example.com }
      - { fill: label "Password", with: "{{secret.SHOP_PASSWORD}}" }
      - { click: button "Sign in", sends: POST /login 303 }
defaults: { as: buyer, timeout: 2m }
scenarios:`;

const THROUGH_API = `
  - id: empty-cart
    covers: AC2
    given:
      - { api: POST /api/carts, body: { name: "qa-{{uid}}" }, save: { cart: $.id } }
    steps:
      - { api: "POST /api/carts/{{cart}}/checkout", status: 422, json: { $.error: The cart is empty } }
  - id: quiet
    covers: AC1
    steps:
      - { api: GET /api/me, json: { $.name: buyer } }
      - { logs: error, count: 0 }
`;

/** Tests the shop's checkout with this log source. Gives the report, and the outcome of each scenario. */
export async function checkoutRound(baseUrl, logs, scenarios = THROUGH_API) {
  const files = { ...SHOP_FILES, '.qa/profile.yaml': JSON.stringify({ logs }), 'checkout.qa.yaml': HEAD + scenarios };
  const space = workspace(files, { env: SHOP_ENV });
  try {
    const flags = ['--agent', 'none', '--base-url', baseUrl, '--scenarios', 'checkout.qa.yaml', '--json'];
    const { json } = await space.qa(['run', 'tasks/shop-9.md', ...flags]);
    const outcomes = Object.fromEntries(json.scenarios.map(({ id, outcome }) => [id, outcome]));
    return { report: readFileSync(join(space.dir, json.report), 'utf8'), outcomes };
  } finally {
    await space.close();
  }
}
