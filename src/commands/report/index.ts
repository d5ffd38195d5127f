import type { CommandGroup } from '../command.ts';

export const reportCommands: CommandGroup = {
  view: () => import('./view.ts'),
  check: () => import('./check.ts'),
  render: () => import('./render.ts'),
  sweep: () => import('./sweep.ts'),
};
