import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

export const TASK = '# Pens\n\n- AC1: A pen has a name.\n- AC2: Twelve pens at 8 each cost 96.\n';

export const NAMED = {
  id: 'named',
  covers: 'AC1',
  effect: 'A pen has its name',
  steps: [{ api: 'GET /pens', json: { '$.name': 'Pen' } }],
};

export const PRICED = {
  id: 'priced',
  covers: 'AC2',
  effect: 'Twelve pens have the right total',
  steps: [{ api: 'GET /pens', json: { '$.total': 96 } }],
};

/**
 * A project whose whole code is `app.json`, which its server reads for each request. With `git`, it is on a branch
 * that `Dev` started from `main`.
 */
export async function pensProject({ total = 96, profile = {}, env = {}, git: inGit = true, files = {} } = {}) {
  const app = { up: true };
  const server = await serve((_, response) => {
    if (!app.up) return response.writeHead(503).end();
    response.writeHead(200, { 'content-type': 'application/json' }).end(read('app.json'));
  });
  const settings = { environments: { local: { url: server.url } }, browser: 'none', ...profile };
  const outsideCi = { GITHUB_STEP_SUMMARY: undefined, GITHUB_BASE_REF: undefined, QA_POST: undefined };
  const space = workspace(
    {
      'task.md': TASK,
      '.qa/profile.yaml': JSON.stringify(settings),
      'pens.qa.yaml': JSON.stringify({ scenarios: [NAMED, PRICED] }),
      ...files,
    },
    { env: { ...outsideCi, GIT_CONFIG_GLOBAL: '/dev/null', ...env } },
  );
  const read = (path) => readFileSync(join(space.dir, path), 'utf8');
  const code = (values) => space.write('app.json', JSON.stringify({ name: 'Pen', total: 96, ...values }));
  const git = (...args) => execFileSync('git', args, { cwd: space.dir, env: space.env, stdio: 'pipe' });
  const commit = (message, author = 'Dev <dev@example.com>') => {
    git('add', '-A');
    git('commit', '-qm', message, '--author', author, '--allow-empty');
  };
  code({ total });
  if (inGit) {
    git('init', '-qb', 'main');
    git('config', 'user.name', 'Dev');
    git('config', 'user.email', 'dev@example.com');
    commit('Start', 'Lead <lead@example.com>');
    git('checkout', '-qb', 'change');
    commit('Work');
  }
  return {
    ...space,
    app,
    read,
    code,
    git,
    commit,
    run: (task = 'task.md', ...flags) =>
      space.qa(['run', task, '--agent', 'none', '--scenarios', 'pens.qa.yaml', ...flags]),
    send: (command, document, ...flags) => space.qa([command, '-', ...flags], { stdin: JSON.stringify(document) }),
    async close() {
      await space.close();
      await server.close();
    },
  };
}

/** Gives a function that makes projects, each of which `after` closes. */
export function projects(after) {
  const made = [];
  after(() => Promise.all(made.splice(0).map((project) => project.close())));
  return async (options = {}) => made[made.push(await pensProject(options)) - 1];
}
