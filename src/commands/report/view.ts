import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { loadProject } from '../../profile/load.ts';
import { chooseSession } from '../../report/locate.ts';
import { viewerOf } from '../../report/viewer/index.ts';
import { QaError } from '../../support/errors.ts';
import { writeWhole } from '../../support/files.ts';
import { localFolder } from '../../support/local.ts';
import { command } from '../command.ts';
import { obstacle } from '../replay/outputs.ts';

export default command({
  name: 'view',
  description: "Write a session's evidence as one HTML file that works offline",
  effect: 'local',
  input: z.object({
    session: z.string().optional().describe('A session id or folder; by default the latest'),
    out: z.string().optional().describe('The .html file to write, or a folder for it; by default in .qa/local'),
  }),
  positionals: ['session'],
  async run({ session: name, out }, context) {
    const project = loadProject(context);
    const session = chooseSession(project.root, context.cwd, name);
    const target = out === undefined ? localFolder(project.root) : resolve(context.cwd, out);
    const isFolder = /[\\/]$/.test(out ?? '') || (existsSync(target) && statSync(target).isDirectory());
    if (!isFolder && !/\.html?$/i.test(target)) {
      throw new QaError(
        'bad-call',
        `--out ${out}: it is neither an .html file nor a folder.`,
        'End it in .html or in a slash.',
      );
    }
    const file = isFolder ? join(target, `${session.id}.html`) : target;
    const blocked = out !== undefined && obstacle(file, false);
    if (blocked) throw new QaError('bad-call', `--out ${out}: ${blocked}.`, 'Choose another place.');
    writeWhole(file, viewerOf(project, session));
    return {
      text: `${file}\nOpen it in a browser. It needs no other file and no network.`,
      json: { file, session: session.id },
    };
  },
});
