import * as z from 'zod';
import { remember } from '../../pipeline/execute/definitions.ts';
import { withoutTypedPasswords } from '../../pipeline/execute/typed-passwords.ts';
import { record } from '../../pipeline/record.ts';
import { parseBatch } from '../../scenario/load.ts';
import { projectRoot } from '../../support/paths.ts';
import { command } from '../command.ts';
import { textInput } from '../round/text-input.ts';
import { benchFlags, benchOf, closingLines } from './bench.ts';
import { admit, takeScenarios } from './take-scenarios.ts';
import { takeSteps } from './take-steps.ts';

export default command({
  name: 'do',
  description: 'Runs steps on the live page, or whole scenarios; those with `covers` count',
  help: 'The text is YAML or JSON, in the language of docs/scenarios.md. Actors, fixtures and flows in it are remembered.',
  effect: 'act',
  input: z.object({
    file: z.string().default('-').describe('The steps or scenarios, or - for stdin'),
    ...benchFlags,
    reason: z.string().optional().describe('For a manager who has an executor: the fact that is being checked'),
    discovery: z.string().optional().describe('Something that the other executor should know'),
  }),
  positionals: ['file'],
  async run(input, context) {
    const { text, name } = await textInput(input.file, projectRoot(context.cwd), context);
    const bench = benchOf(input, context, /\b(?:open|api)"?: *["']?(?:[A-Z]+ )?([^\s"',}]+)/.exec(text)?.[1]);
    const { turn, live, project } = bench;
    const read = parseBatch(text, { file: name, definitions: live.definitions });
    admit(bench, read.scenarios, input);
    const { actors, vars } = read.definitions;
    const { steps, scenarios, definitions } = turn
      ? withoutTypedPasswords(read, Object.entries(actors), vars, project)
      : read;
    if (turn) remember(turn, definitions);
    if (turn && input.discovery)
      record(turn, 'explore', { type: 'discovery', data: { text: context.masker.text(input.discovery) } });
    live.define(definitions);
    if (scenarios.length > 0) return takeScenarios(bench, scenarios);
    if (steps.length > 0) return takeSteps(bench, steps, context, input.reason);
    return { text: ['Remembered.', ...closingLines(bench)].join('\n'), json: { steps: [] } };
  },
});
