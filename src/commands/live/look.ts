import * as z from 'zod';
import { command } from '../command.ts';
import { benchFlags, benchOf, closingLines } from './bench.ts';
import { refuseLostPage } from './take-steps.ts';

export default command({
  name: 'look',
  description: 'A compact view of the live page, with a target for every control',
  effect: 'read',
  input: z.object({
    target: z.string().optional().describe('Only this part of the page'),
    find: z.string().optional().describe('Only what has this text'),
    from: z.number().int().min(0).optional().describe('Goes on where a long view was cut'),
    as: z.string().optional().describe('The actor whose page it is'),
    ...benchFlags,
  }),
  positionals: ['target'],
  async run({ target, find, from, as, ...flags }, context) {
    const bench = benchOf(flags, context);
    refuseLostPage(bench, context);
    const page = await bench.live.look({ target, find, from, as });
    return { text: [page, ...closingLines(bench)].join('\n'), json: { page } };
  },
});
