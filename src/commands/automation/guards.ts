import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { GUARDS_FILE, parseGuards } from '../../automation/guards/file.ts';
import { type GuardResult, runGuards } from '../../automation/guards/run.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { readText } from '../../support/files.ts';
import { projectRoot } from '../../support/paths.ts';
import { plural } from '../../support/text.ts';
import { command } from '../command.ts';

function linesOf({ promise, status, reason, breaks }: GuardResult): string[] {
  if (status === 'red')
    return [`red    ${promise}`, `  It fails with nothing broken. ${reason?.replaceAll('\n', '\n  ')}`];
  const missed = breaks.filter(({ result }) => result === 'missed');
  return [`${status.padEnd(6)} ${promise}`, ...missed.map(({ file, name }) => `  missed: ${name} in ${file}`)];
}

export default command({
  name: 'guards',
  description: "Run the project's deliberate breaks against its guards",
  help: `Reads ${GUARDS_FILE}. A guard holds if its command passes clean and fails with each break, in a copy of the project.`,
  effect: 'act',
  input: z.object({ only: z.string().optional().describe('Only the guards whose promise contains this text') }),
  async run({ only = '' }, context) {
    const root = projectRoot(context.cwd);
    const path = join(root, GUARDS_FILE);
    if (!existsSync(path)) {
      throw new QaError(
        'no-guards',
        `There is no ${GUARDS_FILE}.`,
        'Write one: under "guards", each entry has "promise", "command" and "breaks".',
      );
    }
    const all = parseGuards(readText(path, GUARDS_FILE));
    const chosen = all.guards.filter(({ promise }) => promise.toLowerCase().includes(only.toLowerCase()));
    if (chosen.length === 0)
      throw new QaError('bad-call', `No promise in ${GUARDS_FILE} contains "${only}".`, 'Correct --only.');
    const guards = await runGuards(root, { ...all, guards: chosen }, context);
    const holding = guards.filter(({ status }) => status === 'holds').length;
    return {
      exit: holding === guards.length ? EXIT.done : EXIT.failed,
      text: [...guards.flatMap(linesOf), `Holding: ${holding} of ${plural(guards.length, 'guard')}.`].join('\n'),
      json: { guards },
    };
  },
});
