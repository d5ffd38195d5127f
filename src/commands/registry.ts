import { automationCommands } from './automation/index.ts';
import type { Command, CommandGroup } from './command.ts';
import { learningCommands } from './learning/index.ts';
import { liveCommands } from './live/index.ts';
import { replayCommands } from './replay/index.ts';
import { reportCommands } from './report/index.ts';
import { roundCommands } from './round/index.ts';
import { servicesCommands } from './services/index.ts';
import { setupCommands } from './setup/index.ts';

/** Every command, under the heading that help gives it. */
export const GROUPS: Record<string, CommandGroup> = {
  'A round': roundCommands,
  'Live steps': liveCommands,
  'Without a session': replayCommands,
  Reports: reportCommands,
  Autotests: automationCommands,
  'Tracker and merge': servicesCommands,
  Memory: learningCommands,
  'Set-up': setupCommands,
};

const loaders = new Map(Object.values(GROUPS).flatMap((group) => Object.entries(group)));

export const commandNames = (): string[] => [...loaders.keys()];

export const loadCommand = async (name: string): Promise<Command | undefined> => (await loaders.get(name)?.())?.default;
