import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import * as z from 'zod';
import { ownRange } from '../../pipeline/execute/explore.ts';
import { countLive } from '../../pipeline/execute/live-evidence.ts';
import { parseScenarios } from '../../scenario/load.ts';
import { QaError } from '../../support/errors.ts';
import { writeWhole } from '../../support/files.ts';
import { command } from '../command.ts';
import { benchFlags, benchOf, closingLines } from './bench.ts';
import { admit, takeScenarios } from './take-scenarios.ts';

export default command({
  name: 'keep',
  description: 'Turns live steps into a scenario that makes its own data; in a round, runs it',
  effect: 'act',
  input: z.object({
    id: z.string().min(1).describe("The scenario's id"),
    from: z.number().int().min(1).default(1).describe('The number of its first live step'),
    to: z.number().int().min(1).optional().describe('The number of its last'),
    covers: z.array(z.string()).optional().describe('The requirements that it tests'),
    effect: z.string().optional().describe('The business effect, in plain words'),
    why: z.string().optional().describe('The reason for changing a red scenario of this id'),
    noReadback: z.string().optional().describe('Why no check reads its last write back'),
    once: z.string().optional().describe('Why it cannot be repeated; it then counts on its live evidence'),
    out: z.string().optional().describe('A new file to write it to'),
    ...benchFlags,
  }),
  positionals: ['id'],
  async run({ id, from, to, covers, effect, why, noReadback, once, out, ...flags }, context) {
    const bench = benchOf(flags, context);
    const { live, turn } = bench;
    const range = ownRange(live, from === 1 ? undefined : from, to);
    if (!range)
      throw new QaError(
        'bad-call',
        `Your live page has no step ${from}.`,
        'Give the number that the step was printed with.',
      );
    const { yaml, notes } = live.keep({ id, ...range, covers: covers?.flatMap((one) => one.split(',')), effect });
    const scenarios = parseScenarios(yaml, { file: id }).map((scenario) => ({ ...scenario, why, noReadback }));
    const path = out && resolve(context.cwd, out);
    if (path && existsSync(path)) throw new QaError('file-exists', `${out} is there already.`, 'Name a new file.');
    if (turn) admit(bench, scenarios, flags);
    if (path) writeWhole(path, yaml);
    const [scenario] = scenarios;
    if (!turn || !scenario) {
      return {
        text: [path ? `Wrote ${out}.` : yaml.trimEnd(), ...notes.map((note) => `# ${note}`)].join('\n'),
        json: { yaml, notes, file: out },
      };
    }
    if (once) {
      const steps = live.history.slice(range.from - 1, range.to).map(({ result }) => result);
      const { exit, lines } = await countLive(turn, scenario, steps, once);
      return { exit, text: [...lines, ...closingLines(bench, true)].join('\n'), json: { yaml, notes } };
    }
    const reply = await takeScenarios(bench, scenarios);
    return { ...reply, text: [...notes, reply.text].join('\n'), json: { ...(reply.json as object), yaml, notes } };
  },
});
