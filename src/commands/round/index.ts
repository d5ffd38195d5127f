import type { CommandGroup } from '../command.ts';

export const roundCommands: CommandGroup = {};
