import type { CommandGroup } from '../command.ts';

export const setupCommands: CommandGroup = {
  init: () => import('./init.ts'),
  install: () => import('./install.ts'),
  hook: () => import('./hook.ts'),
};
