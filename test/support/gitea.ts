import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';
import { exec } from './cli.ts';
import { freePort, fromConda, startProgram } from './programs.ts';

export const GITEA_ENV = { GITEA_PASSWORD: 'Sencha-4-Teapots' };

const NOBODY = 65534;

const settings = (user, dir, port, url) => `RUN_USER = ${user}
WORK_PATH = ${dir}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = ${dir}/gitea.db
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 60000
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[picture]
DISABLE_GRAVATAR = true
[log]
LEVEL = Warn
`;

/**
 * Real Gitea with the users `owner` (an admin), `writer` and `reader`, and the repository `owner/project`, to which the
 * last two have the access that their names say. `publicUrl` is the address of a proxy in front of it.
 */
export async function startGitea({ publicUrl = '' } = {}) {
  const program = join(await fromConda('gitea=1.25.5'), 'bin/gitea');
  const dir = mkdtempSync(join(tmpdir(), 'qa-gitea-'));
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const ini = join(dir, 'app.ini');
  // Gitea refuses to run as root.
  const root = process.getuid() === 0;
  const user = root ? 'nobody' : userInfo().username;
  writeFileSync(ini, settings(user, dir, port, publicUrl || url));
  if (root) for (const path of [dir, ini]) chownSync(path, NOBODY, NOBODY);
  const env = { PATH: `${join(program, '..')}:/usr/bin:/bin`, HOME: dir, USER: user };
  const options = { cwd: dir, env, ...(root && { uid: NOBODY, gid: NOBODY }) };
  const stop = await startProgram(program, ['-c', ini, 'web'], `${url}/api/healthz`, options);

  /** Calls the API as `owner`, or as another user. */
  async function api(method, path, body = undefined, as = 'owner') {
    const reply = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: {
        authorization: `Basic ${btoa(`${as}:${GITEA_ENV.GITEA_PASSWORD}`)}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
    const text = await reply.text();
    if (!reply.ok) throw new Error(`${method} ${path}: ${reply.status} ${text}`);
    return text && JSON.parse(text);
  }

  const password = GITEA_ENV.GITEA_PASSWORD;
  const admin = `admin user create --admin --username owner --email owner@example.com --must-change-password=false`;
  const created = await exec(program, ['-c', ini, ...admin.split(' '), '--password', password], options);
  if (created.exit !== 0) throw new Error(created.text);
  await api('POST', '/user/repos', { name: 'project', auto_init: true });
  for (const [username, permission] of Object.entries({ writer: 'write', reader: 'read' })) {
    const email = `${username}@example.com`;
    await api('POST', '/admin/users', { username, email, password, must_change_password: false });
    await api('PUT', `/repos/owner/project/collaborators/${username}`, { permission });
  }

  const token = async (as = 'owner') =>
    (await api('POST', `/users/${as}/tokens`, { name: crypto.randomUUID(), scopes: ['all'] }, as)).sha1;
  const close = async () => {
    await stop();
    rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
  };
  return { url, api, token, close };
}
