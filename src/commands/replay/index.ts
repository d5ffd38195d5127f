import type { CommandGroup } from '../command.ts';

export const replayCommands: CommandGroup = {
  replay: () => import('./replay.ts'),
  compare: () => import('./compare.ts'),
  merge: () => import('./merge.ts'),
  repair: () => import('./repair.ts'),
  approve: () => import('./approve.ts'),
  smoke: () => import('./smoke.ts'),
  login: () => import('./login.ts'),
};
