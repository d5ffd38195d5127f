// Tests the example shop's ticket, finds its bug, and retests the fixed build.
import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './bundling.mjs';

const project = join(ROOT, '.demo');
const env = { ...process.env, SHOP_PASSWORD: randomBytes(9).toString('hex'), QA_HOME: join(project, '.home') };
const qa = (args, stdio) =>
  spawnSync(process.execPath, [join(ROOT, 'dist/qa.cjs'), ...args], { cwd: project, env, stdio });

/** Runs one round against a build of the shop. Gives its result, unless the exit code is not the one expected. */
async function round(build, expected, more = []) {
  const shop = spawn(process.execPath, ['server.mjs', '--build', build, '--port', '0'], { cwd: project, env });
  try {
    const [url] = /http\S+/.exec((await once(shop.stdout, 'data')).toString());
    writeFileSync(
      join(project, '.qa/profile.yaml'),
      `contract: 1\nenvironments:\n  local: { url: "${url}", build: GET /api/version }\n`,
    );
    const args = ['run', 'tasks/shop-7.md', '--agent', 'none', ...more];
    console.log(`$ qa ${args.join(' ')}`);
    const { status } = qa(args, 'inherit');
    if (status !== expected)
      throw new Error(`The round on the ${build} build ended with exit code ${status}, not ${expected}.`);
    return JSON.parse(qa(['status', '--json'], 'pipe').stdout);
  } finally {
    qa(['stop'], 'ignore');
    shop.kill();
  }
}

rmSync(project, { recursive: true, force: true });
cpSync(join(ROOT, 'examples/shop'), project, { recursive: true });
console.log('This demo uses no model: its scenarios were recorded beforehand. In real use your agent writes them.');
console.log('\nRound 1 tests the ticket on the buggy build, through the API and a browser.');
await round('buggy', 1, ['--scenarios', 'scenarios/coupons.qa.yaml']);
console.log('\nRound 2 replays the same scenarios on the fixed build.');
const { session } = await round('fixed', 0);
console.log(`\nThe report: ${join(project, session, '99-report.md')}`);
