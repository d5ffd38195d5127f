import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { exec } from './cli.ts';

const platform = `${process.platform}-${process.arch}`;

/** Each maker's package, and the program in it. Install scripts never run, so the program is named directly. */
const PACKAGES = {
  claude: ['@anthropic-ai/claude-code@2.1.358', `@anthropic-ai/claude-code-${platform}/claude`],
  codex: ['@openai/codex@0.177.3', '.bin/codex'],
  opencode: ['opencode-ai@1.19.5', `opencode-${platform}/bin/opencode`],
  gemini: ['@google/gemini-cli@0.72.0', '.bin/gemini'],
};

export const HARNESS_NAMES = Object.keys(PACKAGES);

/** Installs a harness once into the temp folder, and gives a folder that holds its program and nothing else. */
export async function installHarness(name) {
  const [spec, program] = PACKAGES[name];
  const cache = join(tmpdir(), 'proofmark-harnesses');
  const folder = join(cache, `${name}-${spec.split('@').at(-1)}`);
  if (existsSync(folder)) return join(folder, 'bin');
  mkdirSync(cache, { recursive: true });
  const draft = mkdtempSync(join(cache, 'draft-'));
  const npm = await exec('npm', ['install', '--prefix', draft, '--ignore-scripts', '--no-audit', '--no-fund', spec]);
  if (npm.exit !== 0 || !existsSync(join(draft, 'node_modules', program))) throw new Error(`${spec}: ${npm.text}`);
  mkdirSync(join(draft, 'bin'));
  symlinkSync(join('../node_modules', program), join(draft, 'bin', name));
  try {
    renameSync(draft, folder);
  } catch {
    // Another test file finished the same install first.
    rmSync(draft, { recursive: true });
  }
  return join(folder, 'bin');
}
