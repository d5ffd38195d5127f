import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { exec, workspace } from '../support/cli.ts';
import { freePort } from '../support/programs.ts';
import { SHOP, SHOP_ENV, startShop } from '../support/shop.ts';

async function project(files) {
  const w = workspace(files);
  Object.assign(w.env, { HOME: join(w.dir, '../user'), XDG_CONFIG_HOME: undefined, SHOP_PASSWORD: undefined });
  onTestFinished(() => w.close());
  const git = (...args) => exec('git', args, { cwd: w.dir, env: w.env });
  await git('init', '-q');
  const doctor = async (...flags) => {
    const { exit, json, text } = await w.qa(['doctor', '--json', ...flags]);
    const said = Object.fromEntries(json.checks.map(({ name, state, detail }) => [name, `${state}: ${detail}`]));
    return { exit, said, text, next: json.next };
  };
  return { ...w, git, doctor, read: (path) => readFileSync(join(w.dir, path), 'utf8') };
}

const like = (patterns) =>
  Object.fromEntries(Object.entries(patterns).map(([key, text]) => [key, expect.stringMatching(text)]));
const actor = (name, password, is) =>
  `  ${name}: { basic: [${name}, "{{secret.${password}}}"]${is ? `, whoami: { api: GET /api/me, json: { $.name: ${is} } }` : ''} }`;

test('it starts the application, tries what it can, marks the rest, and --fix mends what is safe', async () => {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const start = `SHOP_PASSWORD=$START_WITH node '${SHOP}/server.mjs' --build fixed --port ${port}`;
  const w = await project({
    '.gitignore': 'node_modules',
    '.qa/secrets.env': `SHOP_PASSWORD=${SHOP_ENV.SHOP_PASSWORD}\n`,
    '.qa/profile.yaml': `contract: 0 # ours
secrets: .qa/secrets.env
environments:
  local: { url: "${url}", start: "${start}", build: GET /api/version }
  staging: { url: "${url}/staging" }
actors:
${actor('buyer', 'SHOP_PASSWORD', 'buyer')}
${actor('admin', 'SHOP_PASSWORD')}
`,
  });
  w.env.START_WITH = SHOP_ENV.SHOP_PASSWORD;
  await w.qa(['install', 'generic']);
  const { exit, said, text, next } = await w.doctor('--fix');
  expect(said).toMatchObject(
    like({
      profile: '^ok: upgraded from contract 0',
      'environment local': '^ok: .*once started',
      'environment staging': '^unverified',
      build: '^ok',
      browser: '^ok',
      'actor buyer': '^ok',
      'actor admin': '^unverified',
      'secrets in git': '^ok: added',
      tracker: '^none',
      engine: '^ok',
      'harness generic': '^ok',
    }),
  );
  expect({ exit, next }).toEqual({ exit: 0, next: expect.stringContaining('/qa TASK') });
  expect(text).not.toContain(SHOP_ENV.SHOP_PASSWORD);
  expect(w.read('.gitignore')).toBe('node_modules\n/.qa/secrets.env\n');
  expect(w.read('.qa/profile.yaml')).toMatch(/^contract: 1 # ours\n/);
  await expect(fetch(url)).rejects.toThrow();
});

test('it names each thing that is broken, and changes nothing unasked', async () => {
  const shop = await startShop();
  onTestFinished(shop.close);
  const w = await project({
    '.qa/secrets.env': `SHOP_PASSWORD=${SHOP_ENV.SHOP_PASSWORD}\n`,
    'node_modules/proofmark/package.json': '{ "version": "100.0.0" }',
    '.qa/profile.yaml': `secrets: .qa/secrets.env
environments:
  local: { url: "${shop.url}", build: GET /nowhere }
browser: { path: /nowhere/chrome }
tracker: { kind: gitea, url: "${shop.url}", project: team/shop, token: TRACKER_TOKEN }
logs: { kind: file, path: nowhere.log }
knowledge: nowhere
actors:
${actor('buyer', 'SHOP_PASSWORD', 'admin')}
${actor('other', 'OTHER_PASSWORD', 'other')}
`,
  });
  await w.qa(['install', 'gemini']);
  w.write('.gemini/settings.json', '{}');
  const { exit, said } = await w.doctor();
  const failed = Object.keys(said).filter((name) => said[name].startsWith('failed'));
  expect(failed).toEqual([
    ...['build', 'browser', 'actor buyer', 'actor other', 'secrets', 'secrets in git'],
    ...['tracker', 'logs', 'knowledge', 'engine', 'harness gemini'],
  ]);
  expect(said).toMatchObject(
    like({ secrets: 'OTHER_PASSWORD', engine: 'is behind.*100.0.0', 'harness gemini': 'qa install gemini' }),
  );
  expect(exit).toBe(1);
  expect(() => w.read('.gitignore')).toThrow();

  await w.git('add', '.qa/secrets.env');
  expect((await w.doctor('--fix')).said['secrets in git']).toMatch(/^failed: git tracks/);
});
