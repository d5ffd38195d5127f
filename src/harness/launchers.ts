import { claudeLauncher } from './claude/launcher.ts';
import { codexLauncher } from './codex/launcher.ts';
import { geminiLauncher } from './gemini/launcher.ts';
import type { HarnessName } from './harness.ts';
import type { Launcher } from './launcher.ts';
import { opencodeLauncher } from './opencode/launcher.ts';

export const LAUNCHERS: Record<HarnessName, Launcher> = {
  claude: claudeLauncher,
  codex: codexLauncher,
  opencode: opencodeLauncher,
  gemini: geminiLauncher,
};
