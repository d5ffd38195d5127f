import type { CommandGroup } from '../command.ts';

export const roundCommands: CommandGroup = {
  start: () => import('./start.ts'),
  do: () => import('../live/do.ts'),
  submit: () => import('./submit.ts'),
  next: () => import('./next.ts'),
  status: () => import('./status.ts'),
  run: () => import('./run.ts'),
};
