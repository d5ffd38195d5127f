import type { CommandGroup } from '../command.ts';

export const setupCommands: CommandGroup = {
  init: () => import('./init.ts'),
  install: () => import('./install.ts'),
  doctor: () => import('./doctor.ts'),
  hook: () => import('./hook.ts'),
};
