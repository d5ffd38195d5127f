import { relative } from 'node:path';
import * as z from 'zod';
import { applyChanges, type Change, INSTALLS, LAYOUTS, planInstall } from '../../harness/install/install.ts';
import { targetFor } from '../../harness/install/target.ts';
import { profileFile } from '../../profile/file.ts';
import { projectRoot } from '../../support/paths.ts';
import { command } from '../command.ts';

function line({ action, path }: Change): string {
  return action === 'kept' ? `kept ${path}: it was edited, and --force overrides that` : `${action} ${path}`;
}

export default command({
  name: 'install',
  description: "Add the skills, roles, hooks and MCP server to a harness's settings",
  help: 'What is there is kept, and it can run again, as after an update. `generic` serves any agent that has a shell.',
  effect: 'local',
  input: z.object({
    harness: z.enum(INSTALLS).describe('The harness'),
    user: z.boolean().default(false).describe('For all your projects, not only this one'),
    undo: z.boolean().default(false).describe('Take out what it added'),
    force: z.boolean().default(false).describe('Also replace or remove its files that were edited'),
  }),
  positionals: ['harness'],
  async run({ harness, user, undo, force }, { cwd, env }) {
    const root = projectRoot(cwd);
    const target = targetFor(user ? 'user' : 'project', root, env);
    const planned = planInstall(harness, target, { undo, force });
    applyChanges(planned, target.base);

    const changes = planned
      .filter(({ action }) => action !== 'unchanged')
      .map(({ action, path }) => ({ action, path: user ? path : relative(root, path) }));
    const lines = changes.length > 0 ? changes.map(line) : [undo ? 'Nothing was installed.' : 'It is up to date.'];
    if (undo) return { text: lines.join('\n'), json: { harness, changes } };

    const { permissions, prefix } = LAYOUTS[harness];
    const type = profileFile(root)
      ? `${prefix}qa TASK`
      : `${prefix}qa TASK at URL, or ${prefix}qa-setup to write a profile first`;
    const next = `Start your agent afresh, and type ${type}`;
    const pinned = `These files name ${target.program[1]}. Run this again if that moves.`;
    const notes = [...(target.program[0] === 'node' ? [pinned] : []), ...permissions];
    return { text: [...lines, '', ...notes, next].join('\n'), json: { harness, changes, notes, next } };
  },
});
