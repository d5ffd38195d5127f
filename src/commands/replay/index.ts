import type { CommandGroup } from '../command.ts';

export const replayCommands: CommandGroup = {};
