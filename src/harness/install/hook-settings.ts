import type { HarnessName } from '../harness.ts';
import type { Setting } from './json-settings.ts';
import { shellLine } from './program.ts';

/** Each event that `qa hook` answers, with the tools that it is asked about. Other calls pay nothing for it. */
const EVENTS = {
  claude: { PreToolUse: 'Edit|Write|NotebookEdit', Stop: undefined },
  codex: { PreToolUse: 'apply_patch|Edit|Write', Stop: undefined },
  gemini: { BeforeTool: 'write_file|replace', AfterAgent: undefined },
} satisfies Partial<Record<HarnessName, object>>;

export function hookSettings(harness: keyof typeof EVENTS, program: string[]): (Setting & { item: unknown })[] {
  const hooks = [{ type: 'command', command: shellLine([...program, 'hook', harness]) }];
  return Object.entries(EVENTS[harness]).map(([event, matcher]) => ({
    at: ['hooks', event],
    item: matcher ? { matcher, hooks } : { hooks },
  }));
}
