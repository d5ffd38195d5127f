import type { CommandGroup } from '../command.ts';

export const servicesCommands: CommandGroup = {
  task: () => import('./task.ts'),
  post: () => import('./post.ts'),
  cases: () => import('./cases.ts'),
  gate: () => import('./gate.ts'),
  fix: () => import('./fix.ts'),
};
