import type { CommandGroup } from '../command.ts';

export const setupCommands: CommandGroup = {
  install: () => import('./install.ts'),
  hook: () => import('./hook.ts'),
};
