import * as z from 'zod';
import { knownProjects } from '../../learning/digest/activity.ts';
import { digestOf, digestText } from '../../learning/digest/day.ts';
import { localDay } from '../../support/day.ts';
import { projectRoot } from '../../support/paths.ts';
import { command } from '../command.ts';

export default command({
  name: 'day',
  description: 'Lists the rounds that you ran today, across all of your projects',
  effect: 'read',
  input: z.object({ days: z.number().int().min(1).max(36_500).default(1).describe('How many days, today included') }),
  async run({ days }, { cwd, env }) {
    const since = localDay(days - 1);
    const projects = [...new Set([projectRoot(cwd), ...knownProjects(env)])]
      .map((root) => digestOf(root, since))
      .filter(({ rounds, unread }) => rounds.length + unread.length > 0);
    return { text: digestText(projects, since), json: { since, projects } };
  },
});
