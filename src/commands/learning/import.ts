import { resolve } from 'node:path';
import * as z from 'zod';
import { applyImport } from '../../learning/import/apply.ts';
import { readCriteria } from '../../learning/import/criteria.ts';
import { readDinoStack } from '../../learning/import/dinostack.ts';
import { nothingFound } from '../../learning/import/found.ts';
import { readQaCube } from '../../learning/import/qa-cube.ts';
import { loadProject } from '../../profile/load.ts';
import { QaError } from '../../support/errors.ts';
import { clip } from '../../support/text.ts';
import { command } from '../command.ts';

const listed = (title: string, lines: string[]): string[] =>
  lines.length ? [title, ...lines.map((line) => `  ${clip(line, 200)}`)] : [];

export default command({
  name: 'import',
  description:
    'Takes over the profile, quirks, criteria and feedback of qa-cube or DinoStack, and leaves their files alone',
  effect: 'local',
  input: z.object({
    files: z.array(z.string()).default([]).describe("Briefs or plans with DinoStack's qa_criteria, to turn into tasks"),
  }),
  positionals: ['files'],
  async run({ files }, context) {
    const project = loadProject(context);
    const found = nothingFound();
    readQaCube(project.root, found);
    readDinoStack(project.root, found);
    for (const file of files) readCriteria(resolve(context.cwd, file), file, found);
    const { sources, lastFinding } = found;
    if (sources.length === 0) {
      const cause = `${project.root} has none of .claude/qa-profile.md, .agentic/qa.md and .claude/qa.md.`;
      throw new QaError(
        'nothing-to-import',
        cause,
        'Call it in the project that used qa-cube or DinoStack, or start with `qa init`.',
      );
    }
    const { done, todo } = await applyImport(project, found, context.masker);
    const lines = [
      `Read ${sources.join(', ')}.${done.length ? '' : ' Nothing in them is new.'}`,
      ...listed('Written:', done),
      ...(lastFinding ? [`New findings are numbered after B-${lastFinding}.`] : []),
      ...listed('Needs a person:', todo),
    ];
    return { text: lines.join('\n'), json: { sources, done, todo, lastFinding } };
  },
});
