import * as z from 'zod';
import { loadProject } from '../../profile/load.ts';
import { chooseSession } from '../../report/locate.ts';
import { renderSessions } from '../../report/render.ts';
import { renumberFindings } from '../../session/finding-ids.ts';
import { sessionIds } from '../../session/lookup.ts';
import { Session } from '../../session/session.ts';
import { plural } from '../../support/text.ts';
import { command } from '../command.ts';

const LISTED = 10;

export default command({
  name: 'render',
  description: 'Write the session folders and the registry again from the journals',
  help: 'Run it after a git merge, or after changing the language. A file that was edited by hand is kept aside.',
  effect: 'local',
  input: z.object({ session: z.string().optional().describe('A session id or folder; by default all') }),
  positionals: ['session'],
  async run({ session }, context) {
    const project = loadProject(context);
    const { root } = project;
    const named = session === undefined ? sessionIds(root) : [chooseSession(root, context.cwd, session).id];
    const renumbered = (await renumberFindings(root)).map(({ id }) => id);
    const sessions = [...new Set([...named, ...renumbered])].map((id) => new Session(root, id));
    const { folders, notices } = await renderSessions(
      project,
      sessions.filter(({ exists }) => exists),
    );
    const lines = [
      ...notices,
      ...[...new Set(renumbered)].map(
        (id) => `A finding of ${id} shared its ID with an earlier one, and has a new ID.`,
      ),
      ...(folders.length <= LISTED ? folders : []),
      `Rendered ${plural(folders.length, 'session')}.`,
    ];
    return { text: lines.join('\n'), json: { folders, notices, renumbered } };
  },
});
