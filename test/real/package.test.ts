import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { exec, ROOT, workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';
import { SHOP_ENV, SHOP_FILES, startShop } from '../support/shop.ts';

const top = mkdtempSync(join(tmpdir(), 'qa-package-'));
const repository = join(top, 'repository');

async function must(program, args, cwd, env = process.env) {
  const ended = await exec(program, args, { cwd, env: { ...env, NODE_ENV: undefined } });
  if (ended.exit !== 0) throw new Error(`${program} ${args.join(' ')}:\n${ended.text}`);
  return ended.stdout;
}

// A repository of the working tree as it is, so that no test builds inside the checkout that others are using.
beforeAll(async () => {
  const files = (await must('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], ROOT)).split('\0');
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(repository, file));
  await must('git', ['init', '-q'], repository);
  await must('git', ['add', '-A'], repository);
  await must('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'All'], repository);
});
afterAll(() => rmSync(top, { recursive: true, force: true, maxRetries: 5 }));

async function packed() {
  symlinkSync(join(ROOT, 'node_modules'), join(repository, 'node_modules'));
  return join(top, (await must('npm', ['pack', '--silent', '--pack-destination', top], repository)).trim());
}

test.each([
  ['npm pack', packed],
  ['a git URL', () => `git+${pathToFileURL(repository)}`],
])('installed from %s, it runs a round and installs its skill', async (_source, spec) => {
  const shop = await startShop();
  const { dir, env, close } = workspace({ ...SHOP_FILES, 'package.json': '{}' }, { env: SHOP_ENV });
  onTestFinished(() => Promise.all([shop.close(), close()]));
  await must('npm', ['install', '--save-dev', '--no-audit', '--prefer-offline', await spec()], dir);

  const flags = ['--scenarios', 'scenarios/coupons.qa.yaml', '--base-url', shop.url, '--json'];
  const round = await exec(join(dir, 'node_modules/.bin/qa'), ['run', 'tasks/shop-7.md', '--agent', 'none', ...flags], {
    cwd: dir,
    env,
  });
  expect(round.json).toMatchObject({ verdict: 'fail', findings: [{ id: 'B-1', requirement: 'FR-2', status: 'open' }] });
  expect(round.json.requirements.map(({ verdict }) => verdict)).toEqual(['pass', 'fail', 'pass', 'pass']);
  expect(await must(join(dir, 'node_modules/.bin/proofmark'), ['install', 'generic'], dir, env)).toContain('SKILL.md');
});

test('in a fresh clone the demo sets itself up, finds the bug, sees it fixed and names the report', async () => {
  mkdirSync(join(top, 'clone'));
  await must('git', ['clone', '-q', repository, '.'], join(top, 'clone'));
  const output = await must('npm', ['run', 'demo'], join(top, 'clone'));
  expect(output).toContain('recorded beforehand');
  expect(readFileSync(/The report: (.*99-report\.md)/.exec(output)[1], 'utf8')).toMatch(/## Fixed[\s\S]*B-1/);
});

// A Chrome in its usual place cannot be hidden from the set-up.
test.skipIf(findBrowser(undefined, { HOME: top }))(
  'with no browser the set-up tries the download, then the system package, and only then names the command',
  async () => {
    const [clone, bin] = [join(top, 'bare'), join(top, 'bin')];
    await must('git', ['clone', '-q', repository, clone], top);
    symlinkSync(join(ROOT, 'node_modules'), join(clone, 'node_modules'));
    mkdirSync(bin);
    symlinkSync(process.execPath, join(bin, 'node'));
    const asked = [];
    const downloads = await serve((request, response) => {
      asked.push(request.url);
      response.writeHead(404).end();
    });
    onTestFinished(downloads.close);
    const env = { PATH: bin, HOME: top, PLAYWRIGHT_DOWNLOAD_HOST: downloads.url };
    const setUp = () => exec(process.execPath, ['scripts/setup.mjs'], { cwd: clone, env });

    const helpless = await setUp();
    expect(asked[0]).toContain('headless-shell');
    expect([helpless.exit, helpless.stderr]).toEqual([2, expect.stringContaining('npx playwright-core install')]);

    const script = (name, text) => writeFileSync(join(bin, name), `#!/bin/sh\n${text}\n`, { mode: 0o755 });
    script('sudo', 'shift; "$@"');
    script('apt-get', `if [ "$2" = install ]; then echo "apt-get: $5"; /bin/cp "$0" "${bin}/$5"; fi`);
    const helped = await setUp();
    expect(helped.exit).toBe(0);
    expect(helped.stdout).toMatch(/Downloading Playwright's.*Installing the system's.*apt-get: chromium/s);
    expect((await setUp()).text).toBe('');
  },
);
