import { existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, ROOT, workspace } from '../support/cli.ts';

const SETTINGS = {
  'AGENTS.md': '# Ours\n\nBe brief.\n',
  '.mcp.json': '{\n  "mcpServers": {\n    "db": {\n      "command": "db"\n    }\n  }\n}\n',
  '.claude/settings.json': `${JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] } }, null, '\t')}\n`,
  '.claude/skills/deploy/SKILL.md': 'Deploy it.\n',
  '.codex/config.toml': '# Mine\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db" # the database\n',
  'opencode.jsonc': '{\n  // Mine\n  "theme": "dark"\n}\n',
  '.gemini/settings.json': '\ufeff{\r\n    "ui": {\r\n        "theme": "dark"\r\n    }\r\n}\r\n',
  '.qa/profile.yaml': 'actors:\n  ann: { basic: [ann, "{{secret.ANN_PASSWORD}}"] }\n',
};
const ALL = ['generic', 'claude', 'codex', 'opencode', 'gemini'];

function project(files = {}, options = {}) {
  const w = workspace(files, options);
  w.env.HOME = join(w.dir, '../user');
  w.env.PATH = join(w.dir, '../bin');
  for (const name of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'GEMINI_CLI_HOME', 'XDG_CONFIG_HOME']) w.env[name] = undefined;
  mkdirSync(w.env.HOME);
  mkdirSync(w.env.PATH);
  onTestFinished(() => w.close());
  return { ...w, read: (path) => readFileSync(join(w.dir, path), 'utf8') };
}

const tree = (dir) =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true }).map((path) => [
      path,
      statSync(join(dir, path)).isFile() ? readFileSync(join(dir, path), 'utf8') : 'folder',
    ]),
  );

test('an install keeps what is there, changes nothing the second time, and its undo restores every byte', async () => {
  const w = project(SETTINGS, { name: 'мой [shop] app' });
  const before = tree(w.dir);
  for (const harness of ALL) expect((await w.qa(['install', harness])).exit).toBe(0);

  const start = { command: 'node', args: [CLI, 'mcp'] };
  expect(JSON.parse(w.read('.mcp.json')).mcpServers).toEqual({ db: { command: 'db' }, qa: start });
  const stop = JSON.parse(w.read('.claude/settings.json')).hooks.Stop.map(({ hooks }) => hooks[0].command);
  expect(stop).toEqual(['say done', `node ${CLI} hook claude`]);
  expect(parseToml(w.read('.codex/config.toml')).mcp_servers.qa).toMatchObject({
    ...start,
    env_vars: expect.arrayContaining(['ANN_PASSWORD']),
  });
  expect(parseJsonc(w.read('opencode.jsonc'))).toMatchObject({
    theme: 'dark',
    mcp: { qa: { command: ['node', CLI, 'mcp'] } },
  });
  expect(JSON.parse(w.read('.gemini/settings.json').slice(1)).mcpServers.qa.env).toMatchObject({
    ANN_PASSWORD: '$ANN_PASSWORD',
  });
  expect(w.read('AGENTS.md')).toMatch(/^# Ours\n\nBe brief.\n.*\.agents\/skills\/qa\/SKILL\.md/s);
  expect(w.read('.claude/agents/qa-analyst.md')).toContain('tools: mcp__qa__next, mcp__qa__submit\n');
  expect(JSON.stringify(tree(w.dir))).not.toMatch(/"allow"|approve\\"|trust/);

  const installed = tree(w.dir);
  for (const harness of ALL) expect((await w.qa(['install', harness, '--json'])).json.changes).toEqual([]);
  expect(tree(w.dir)).toEqual(installed);

  for (const harness of ALL) {
    expect(existsSync(join(w.dir, '.agents/skills/qa/SKILL.md')), `still needed by ${harness}`).toBe(true);
    expect((await w.qa(['install', harness, '--undo'])).exit).toBe(0);
  }
  expect(tree(w.dir)).toEqual(before);
});

test('--user writes into the home alone, and the undo leaves it empty', async () => {
  const w = project();
  for (const harness of ALL.slice(1)) await w.qa(['install', harness, '--user']);
  const files = ['.claude.json', '.codex/hooks.json', '.config/opencode/opencode.json', '.gemini/agents/qa-manual.md'];
  expect(Object.keys(tree(w.env.HOME))).toEqual(expect.arrayContaining(files));
  expect(tree(w.dir)).toEqual({ '.qa': 'folder' });
  for (const harness of ALL.slice(1)) await w.qa(['install', harness, '--user', '--undo']);
  expect(tree(w.env.HOME)).toEqual({});
});

test("a project's own copy and a global one are named without a path, and the entries follow a move", async () => {
  const w = project();
  const server = () => Object.values(JSON.parse(w.read('.mcp.json')).mcpServers.qa).flat();
  await w.qa(['install', 'claude']);
  expect(w.read('.claude/skills/qa/SKILL.md')).toContain(`\`qa\` is \`node ${CLI}\``);

  symlinkSync(CLI, join(w.env.PATH, 'qa'));
  await w.qa(['install', 'claude']);
  expect(server()).toEqual(['qa', 'mcp']);
  expect(w.read('.claude/skills/qa/SKILL.md')).not.toContain('`qa` is');

  mkdirSync(join(w.dir, 'node_modules'));
  symlinkSync(ROOT, join(w.dir, 'node_modules/proofmark'));
  await w.qa(['install', 'claude']);
  expect(server()).toEqual(['npx', '--no-install', 'proofmark', 'mcp']);
  const hooks = [{ type: 'command', command: 'npx --no-install proofmark hook claude' }];
  expect(JSON.parse(w.read('.claude/settings.json')).hooks.Stop).toEqual([{ hooks }]);
});

test('settings behind a link lose our entries on undo, and the link stays', async () => {
  const w = project({ 'dotfiles/mcp.json': '{}\n' });
  symlinkSync('dotfiles/mcp.json', join(w.dir, '.mcp.json'));
  await w.qa(['install', 'claude']);
  expect(w.read('dotfiles/mcp.json')).toContain('mcpServers');
  await w.qa(['install', 'claude', '--undo']);
  expect([lstatSync(join(w.dir, '.mcp.json')).isSymbolicLink(), w.read('dotfiles/mcp.json')]).toEqual([true, '{}\n']);
});

test('edits to our files and entries survive, unless --force is given', async () => {
  const w = project({ 'notes/agents.md': '# Ours\n' });
  symlinkSync('notes/agents.md', join(w.dir, 'AGENTS.md'));
  await w.qa(['install', 'generic']);
  expect(lstatSync(join(w.dir, 'AGENTS.md')).isSymbolicLink()).toBe(true);
  await w.qa(['install', 'codex']);
  const skill = '.agents/skills/qa/SKILL.md';
  w.write(skill, `${w.read(skill)}Test on a phone too.\n`);
  w.write('.agents/skills/qa-day/SKILL.md', w.read('.agents/skills/qa-day/SKILL.md').replaceAll('\n', '\r\n'));
  const added = 'default_tools_approval_mode = "approve"\n\n# Later\n[tui]\ntheme = "dark"\n';
  w.write('.codex/config.toml', w.read('.codex/config.toml') + added);
  w.write('.qa/profile.yaml', SETTINGS['.qa/profile.yaml']);

  expect((await w.qa(['install', 'codex', '--json'])).json.changes).toEqual([
    { action: 'kept', path: skill },
    { action: 'updated', path: '.codex/config.toml' },
  ]);
  expect(w.read('.codex/config.toml')).toContain('# Later\n[tui]');
  const server = parseToml(w.read('.codex/config.toml')).mcp_servers.qa;
  expect(server).toMatchObject({
    default_tools_approval_mode: 'approve',
    env_vars: expect.arrayContaining(['ANN_PASSWORD']),
  });
  await w.qa(['install', 'codex', '--undo']);
  expect((await w.qa(['install', 'generic', '--undo'])).stdout).toContain(`kept ${skill}`);
  expect(w.read(skill)).toContain('on a phone');
  await w.qa(['install', 'generic', '--undo', '--force']);
  expect(existsSync(join(w.dir, '.agents'))).toBe(false);
});

test.each([
  ['claude', '.claude/settings.json', '{\n  "hooks": {,}\n}', 'settings.json:2 is not valid JSON'],
  ['claude', '.claude/settings.json', '{ "hooks": { "Stop": "x" } }', 'hooks.Stop is not a list'],
  ['claude', '.mcp.json', '{ "mcpServers": { "qa": { "command": "other", "args": ["mcp"] } } }', 'another MCP server'],
  ['gemini', '.gemini/settings.json', '[]', 'is not an object'],
  ['codex', '.codex/config.toml', 'a = 1\nmodel = \n', 'config.toml:2'],
  ['codex', '.codex/config.toml', 'mcp_servers = { db = { command = "db" } }\n', 'cannot be edited safely'],
  ['generic', '.agents/skills/qa/SKILL.md', 'Our own skill.', 'qa install did not write it'],
])('%s: a %s that is in the way is named, and nothing changes (%#)', async (harness, path, text, cause) => {
  const w = project({ [path]: text });
  const before = tree(w.dir);
  expect(await w.qa(['install', harness])).toMatchObject({ exit: 2, stderr: expect.stringContaining(cause) });
  expect(tree(w.dir)).toEqual(before);
});
