import { randomBytes } from 'node:crypto';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { writeWhole } from '../../support/files.ts';
import { localFolder } from '../../support/local.ts';
import { command } from '../command.ts';
import { benchFlags, benchOf, closingLines } from './bench.ts';
import { refuseLostPage } from './take-steps.ts';

export default command({
  name: 'shot',
  description: 'A picture of the live page, or of one target',
  effect: 'local',
  input: z.object({
    target: z.string().optional().describe('Only this part of the page'),
    full: z.boolean().optional().describe('The whole page, also below the fold'),
    out: z
      .string()
      .regex(/\.png$/i, 'must end in .png')
      .optional()
      .describe('The PNG file to write'),
    as: z.string().optional().describe('The actor whose page it is'),
    ...benchFlags,
  }),
  positionals: ['target'],
  async run({ target, full, out, as, ...flags }, context) {
    const bench = benchOf(flags, context);
    refuseLostPage(bench, context);
    const { png, note } = await bench.live.shot({ target, full, as });
    const folder = bench.turn?.session.evidence ?? localFolder(bench.project.root);
    const file = out ? resolve(context.cwd, out) : join(folder, 'shots', `${randomBytes(4).toString('hex')}.png`);
    writeWhole(file, png);
    return {
      text: [file, ...(note ? [note] : []), ...closingLines(bench)].join('\n'),
      json: { file, note },
      images: [file],
    };
  },
});
