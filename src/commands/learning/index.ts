import type { CommandGroup } from '../command.ts';

export const learningCommands: CommandGroup = {};
