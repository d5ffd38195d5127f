import type { CommandGroup } from '../command.ts';

export const automationCommands: CommandGroup = {};
