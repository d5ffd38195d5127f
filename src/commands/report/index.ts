import type { CommandGroup } from '../command.ts';

export const reportCommands: CommandGroup = {};
