import * as z from 'zod';
import { loadProject } from '../../profile/load.ts';
import { viewsFolder } from '../../report/folder.ts';
import { moveFolders } from '../../report/move.ts';
import { closedMonths } from '../../report/sweep.ts';
import { localDay } from '../../support/day.ts';
import { plural } from '../../support/text.ts';
import { command } from '../command.ts';

export default command({
  name: 'sweep',
  description: 'Move the session folders of closed months into the archive, and rewrite the links to them',
  help: 'A sweep that was cut short is finished by the next one.',
  effect: 'local',
  input: z.object({ dryRun: z.boolean().optional().describe('List the moves and change nothing') }),
  async run({ dryRun }, context) {
    const project = loadProject(context);
    const due = closedMonths(project.root, viewsFolder(project), localDay().slice(0, 7));
    const { moves, rewritten } = dryRun ? { moves: due, rewritten: [] } : await moveFolders(project.root, due);
    const folders = plural(moves.length, 'folder');
    const total = dryRun
      ? `Would move ${folders}.`
      : `Moved ${folders}, and rewrote links in ${plural(rewritten.length, 'file')}.`;
    const lines = [...moves.map(({ from, to }) => `${from} -> ${to}`), total];
    return {
      text: moves.length ? lines.join('\n') : 'Nothing to move: no session folder is from a closed month.',
      json: { moves, rewritten },
    };
  },
});
