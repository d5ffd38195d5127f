import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { studyRepository } from '../../src/profile/study.ts';
import { workspace } from '../support/cli.ts';

function repository(files, remote = '') {
  const project = workspace(files);
  onTestFinished(() => rmSync(dirname(project.dir), { recursive: true }));
  if (remote)
    for (const args of [
      ['init', '-q'],
      ['remote', 'add', 'origin', remote],
    ])
      execFileSync('git', args, { cwd: project.dir });
  return { ...project, read: (path) => readFileSync(join(project.dir, path), 'utf8') };
}
const scripts = (given) => ({ 'package.json': JSON.stringify({ scripts: given }) });

test('init writes what the repository shows, names no secret value, and never overwrites', async () => {
  const files = {
    ...scripts({ dev: 'next dev' }),
    'playwright.config.ts': "export default { testDir: './e2e' };",
    '.env': 'PORT=4100\nADMIN_PASSWORD=tea-4-two',
    '.gitignore': 'node_modules',
  };
  const { qa, read } = repository(files, 'https://ann:tea-4-two@github.com/team/shop.git');
  const first = await qa(['init', '--yes']);
  const written = read('.qa/profile.yaml');
  expect(first.exit).toBe(0);
  expect(first.stdout.trim().split('\n').at(-1)).toContain('qa install');
  expect(parse(written)).toMatchObject({
    environments: { local: { url: 'http://localhost:4100', start: 'npm run dev' } },
    tracker: { kind: 'github', project: 'team/shop', token: 'GITHUB_TOKEN', write: false },
    autotests: { runner: 'playwright', dir: 'e2e' },
  });
  expect(written).toContain('ADMIN_PASSWORD');
  expect(written + first.text).not.toContain('tea-4-two');

  expect((await qa(['init', '--yes'])).exit).toBe(0);
  expect((await qa(['init', '--yes', '--base-url', 'http://127.0.0.1:1'])).exit).toBe(2);
  expect([read('.qa/profile.yaml'), read('.gitignore')]).toEqual([written, 'node_modules\n.qa/secrets.env\n']);
});

test('a bad base URL writes nothing; a remote one is not given the local start command', async () => {
  const { qa, read, dir } = repository(scripts({ dev: 'vite' }));
  expect((await qa(['init', '--yes', '--base-url', 'shop'])).exit).toBe(2);
  expect([existsSync(join(dir, '.qa/profile.yaml')), existsSync(join(dir, '.gitignore'))]).toEqual([false, false]);
  await qa(['init', '--yes', '--base-url', 'https://staging.example.com']);
  expect(parse(read('.qa/profile.yaml')).environments).toEqual({ local: { url: 'https://staging.example.com' } });
});

test.each([
  [{ ...scripts({ dev: 'vite --port 4000' }), 'pnpm-lock.yaml': '' }, 'pnpm run dev', 4000],
  [{ ...scripts({ start: 'node app.js' }), 'app.js': 'app.listen(process.env.PORT || 8081)' }, 'npm start', 8081],
  [{ ...scripts({ dev: 'vite' }), 'manage.py': '' }, 'python3 manage.py runserver', 8000],
  [{ 'app.py': 'app = Flask(__name__)' }, 'flask run', 5000],
  [
    { 'pom.xml': 'spring-boot', 'src/main/resources/application.properties': 'server.port=9090' },
    'mvn spring-boot:run',
    9090,
  ],
  [{ 'main.go': 'http.ListenAndServe(":7070", nil)' }, 'go run .', 7070],
  [{ 'compose.yaml': 'ports: ["5432:5432"]\nports: ["8088:80"]' }, 'docker compose up', 8088],
  [{ 'package.json': '{ broken' }, undefined, undefined],
])('%j starts with %s on port %s', (files, start, port) => {
  const { application } = studyRepository(repository(files).dir);
  expect([application.start, application.url]).toEqual([start, port && `http://localhost:${port}`]);
});

test.each([
  ['git@gitlab.com:group/sub/shop.git', { kind: 'gitlab', url: 'https://gitlab.com', project: 'group/sub/shop' }],
  ['ssh://git@codeberg.org:22/team/shop', { kind: 'forgejo', url: 'https://codeberg.org', project: 'team/shop' }],
  ['http://git.example.com:3000/team/shop.git', { url: 'http://git.example.com:3000', project: 'team/shop' }],
  ['../other/team/shop', undefined],
])('the remote %s is read', (address, remote) =>
  expect(studyRepository(repository({}, address).dir).remote).toEqual(remote),
);

test.each([
  ['http://127.0.0.1:8080/doku.php', true],
  ['http://127.0.0.1:8080/wiki', false],
])('init says whether %s is a page and no folder', async (url, isPage) => {
  const { stdout } = await repository({}).qa(['init', '--yes', '--base-url', url]);
  expect([stdout.includes(url), stdout.includes('That is a page')]).toEqual([true, isPage]);
});
