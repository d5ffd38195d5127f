import type { CommandGroup } from '../command.ts';

export const liveCommands: CommandGroup = {};
