import type { CommandGroup } from '../command.ts';

export const learningCommands: CommandGroup = {
  recall: () => import('./recall.ts'),
  day: () => import('./day.ts'),
  stats: () => import('./stats.ts'),
  feedback: () => import('./feedback.ts'),
  import: () => import('./import.ts'),
};
