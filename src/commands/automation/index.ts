import type { CommandGroup } from '../command.ts';

export const automationCommands: CommandGroup = {
  prove: () => import('./prove.ts'),
  guards: () => import('./guards.ts'),
};
