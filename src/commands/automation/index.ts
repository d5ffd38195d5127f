import type { CommandGroup } from '../command.ts';

export const automationCommands: CommandGroup = {
  export: () => import('./export.ts'),
  automate: () => import('./automate.ts'),
  prove: () => import('./prove.ts'),
  guards: () => import('./guards.ts'),
};
