import type { CommandGroup } from '../command.ts';

export const servicesCommands: CommandGroup = {};
