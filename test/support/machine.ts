import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findBrowser } from '../../src/runner/browser/find.ts';
import { CLI, exec } from './cli.ts';
import { HARNESS_NAMES, installHarness } from './harnesses.ts';
import { loopbackOnly } from './loopback.ts';
import { startModel } from './model/index.ts';

/** What points each harness at the scripted model, with a made-up key and nothing that phones home. */
const SETUP = {
  claude: (url) => ({
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: 'made-up',
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      CLAUDE_CODE_MAX_RETRIES: '0',
      MCP_TIMEOUT: '300000',
      MCP_CONNECTION_NONBLOCKING: 'false',
      MCP_CONNECT_TIMEOUT_MS: '300000',
    },
  }),
  codex: (url, dir) => ({
    env: { SCRIPTED_KEY: 'made-up' },
    files: {
      '.codex/config.toml': `model = "gpt-6.2-sol"
model_provider = "scripted"
check_for_update_on_startup = false
mcp_optional_startup_grace_ms = 300000
analytics.enabled = false
feedback.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0

[projects.${JSON.stringify(dir)}]
trust_level = "trusted"
`,
    },
  }),
  opencode: (url) => ({
    env: Object.fromEntries(
      ['AUTOUPDATE', 'MODELS_FETCH', 'LSP_DOWNLOAD', 'DEFAULT_PLUGINS', 'SHARE'].map((x) => [
        `OPENCODE_DISABLE_${x}`,
        '1',
      ]),
    ),
    files: {
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'scripted/m',
        small_model: 'scripted/m',
        enabled_providers: ['scripted'],
        snapshot: false,
        provider: {
          scripted: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${url}/v1`, apiKey: 'made-up' },
            models: {
              m: { tool_call: true, limit: { context: 200_000, output: 8000 }, cost: { input: 3, output: 15 } },
            },
          },
        },
      }),
    },
  }),
  gemini: (url) => ({
    env: {
      GEMINI_API_KEY: 'made-up',
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_MODEL: 'gemini-2.5-pro',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
    },
    files: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    },
  }),
};

/** A folder with Node, `qa` and the system's programs, but none of this machine's own harnesses. */
function programs(bin) {
  mkdirSync(bin);
  symlinkSync(process.execPath, join(bin, 'node'));
  symlinkSync(CLI, join(bin, 'qa'));
  const taken = new Set(['node', 'qa', 'proofmark', ...HARNESS_NAMES]);
  for (const folder of [dirname(process.execPath), '/usr/bin', '/bin']) {
    for (const name of readdirSync(folder).filter((program) => !taken.has(program))) {
      taken.add(name);
      symlinkSync(join(folder, name), join(bin, name));
    }
  }
  return bin;
}

function writeAll(folder, files = {}) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/**
 * A user's machine for one harness: a fresh copy of it, a new home, a cleared environment, a git project, and a
 * network that holds only the scripted model and `servers`. End it with `close()`.
 */
export async function machine(harness, { files = {}, env: extra = {}, servers = [] } = {}) {
  const top = realpathSync(mkdtempSync(join(tmpdir(), 'qa-h-')));
  const [dir, home, temp] = ['project', 'home', 'tmp'].map((name) => join(top, name));
  for (const folder of [dir, home, temp]) mkdirSync(folder);
  const model = await startModel();
  const network = await loopbackOnly(top, [model.url, ...servers]);
  const setup = SETUP[harness](model.url, dir);
  const bare = programs(join(top, 'bin'));
  const env = {
    PATH: `${await installHarness(harness)}:${bare}`,
    HOME: home,
    TMPDIR: temp,
    LANG: 'C.UTF-8',
    SHELL: '/bin/bash',
    QA_BROWSER: findBrowser(undefined, process.env),
    npm_config_registry: model.url,
    npm_config_update_notifier: 'false',
    ...setup.env,
    ...extra,
  };
  writeAll(home, setup.files);
  writeAll(dir, files);
  const run = (words, options = {}) => {
    const [program, ...args] = [...network.prefix, ...words];
    return exec(program, args, { cwd: dir, ...options, env: { ...env, PWD: dir, ...options.env } });
  };
  await run(['git', 'init', '-q']);
  const qa = (args, options) => run([process.execPath, CLI, ...args], options);
  return {
    dir,
    env,
    model,
    run,
    qa,
    /** A PATH on which no harness is found. */
    bare,
    write: (more) => writeAll(dir, more),
    remove: (paths) => paths.map((path) => rmSync(join(dir, path))),
    has: (path) => existsSync(join(dir, path)),
    async close() {
      await qa(['stop']);
      network.close();
      await model.close();
      rmSync(top, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
