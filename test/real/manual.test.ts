import { chmodSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { CLI, exec, ROOT, workspace } from '../support/cli.ts';
import { blocksOf, PAGES } from '../support/manual.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';

/** These need a person or another machine, or a harness, as in test/real/harness. Only their flags are checked. */
const NEEDS_MORE = /^qa (login|approve) |--browser-server |--agent (claude|codex)/;

const STDIN = { 'qa do -': '- open: /login', 'qa submit -': 'doubts: []\ngoal: { status: met, text: Coupons work }' };

const PYTEST = `import os, uuid, requests

def test_once():
    url, auth = os.environ["BASE_URL"] + "/api/carts", ("buyer", os.environ["SHOP_PASSWORD"])
    cart = requests.post(url, auth=auth, json={"name": uuid.uuid4().hex, "items": [{"sku": "kettle"}]}).json()
    for status in (200, 409):
        assert requests.post(f"{url}/{cart['id']}/coupon", auth=auth, json={"code": "TEN"}).status_code == status
    assert requests.get(f"{url}/{cart['id']}", auth=auth).json()["total"] == 50
`;

const GUARDS = `guards:
  - promise: The domain layer imports nothing
    command: "! grep import cart.js"
    breaks: [{ file: cart.js, append: "import './web.js';" }]
`;

const coupons = SHOP_FILES['scenarios/coupons.qa.yaml'];

/** The project that the manual speaks of: the shop, after its first round. */
async function project() {
  const shop = await startShop('fixed');
  const browser = { launchOptions: { executablePath: findBrowser(undefined, process.env) } };
  const made = workspace(
    {
      ...SHOP_FILES,
      'ticket.md': SHOP_FILES['tasks/shop-7.md'],
      'coupons.qa.yaml': coupons,
      'notes.md': 'No secret.',
      'cart.js': 'export const cart = [];',
      'tests/test_coupon.py': PYTEST,
      'playwright.config.js': `module.exports = ${JSON.stringify({ timeout: 0, use: browser })};`,
      '.claude/qa-profile.md': '## Capabilities\n\n- language: en\n',
      '.qa/guards.yaml': GUARDS,
      '.qa/profile.yaml': `environments:
  local: { url: "${shop.url}", build: GET /api/version }
autotests: { runner: pytest, dir: tests }
${coupons.slice(0, coupons.indexOf('fixtures:'))}`,
      'bin/qa': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
    },
    { env: SHOP_ENV },
  );
  onTestFinished(() => Promise.all([shop.close(), made.close()]));
  chmodSync(join(made.dir, 'bin/qa'), 0o755);
  symlinkSync(join(ROOT, 'node_modules'), join(made.dir, 'node_modules'));
  const env = { ...made.env, HOME: join(made.dir, '../user'), PATH: `${made.dir}/bin:/usr/bin:${process.env.PATH}` };
  const run = (line) =>
    exec('/bin/sh', ['-c', line.replace(/http:\/\/(localhost|127\.0\.0\.1):3000/g, shop.url)], {
      cwd: made.dir,
      env,
      stdin: STDIN[line],
    });
  return { ...made, run };
}

const commandsOf = (page) =>
  blocksOf(page, 'sh')
    .flatMap((block) => block.match(/^(npx )?qa (.*<<'EOF'\n[\s\S]*?^EOF$|.*)/gm) ?? [])
    .map((line) => line.replace(/^npx /, '').replace(/^(.*?) +# .*$/, '$1'));

const withCommands = Object.keys(PAGES).filter((path) => commandsOf(PAGES[path]).length > 0);

test.each(withCommands)('the commands of %s run, in their order', async (path) => {
  const { run } = await project();
  const commands = commandsOf(PAGES[path]);
  const task = path === 'README.md' ? 'ticket.md' : 'tasks/shop-7.md';
  const setUp = [`qa run ${task} --agent none --scenarios coupons.qa.yaml`];
  if (commands.some((line) => line.includes('npx playwright')))
    setUp.push('qa export playwright coupons.qa.yaml --out e2e');
  for (const line of [...setUp, ...commands]) {
    if (NEEDS_MORE.test(line)) {
      const help = await run(`qa ${line.split(' ')[1]} --help`);
      for (const flag of line.match(/--[a-z-]+/g) ?? []) expect(help.stdout, line).toContain(`  ${flag} `);
      expect(help.exit, line).toBe(0);
    } else {
      const { exit, text } = await run(line);
      expect(exit, `${line}\n${text}`).toBe(0);
    }
  }
});
