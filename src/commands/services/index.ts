import type { CommandGroup } from '../command.ts';

export const servicesCommands: CommandGroup = {
  task: () => import('./task.ts'),
};
