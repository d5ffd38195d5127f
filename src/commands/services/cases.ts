import * as z from 'zod';
import { mayStore, storeCases } from '../../pipeline/cases/store.ts';
import { refuseWhilePostsAreOff } from '../../pipeline/posting/outgoing.ts';
import { loadProject } from '../../profile/load.ts';
import { chooseSession } from '../../report/locate.ts';
import { renderSession } from '../../report/render.ts';
import { QaError } from '../../support/errors.ts';
import { plural } from '../../support/text.ts';
import { openTms } from '../../tms/open.ts';
import type { StoredCase } from '../../tms/tms.ts';
import { type Context, command, type Reply } from '../command.ts';

/** Up to this many cases are printed with their steps. */
const IN_FULL = 10;

async function store(caller: Context, name: string | undefined): Promise<Reply> {
  const project = loadProject(caller);
  const turn = { project, caller, session: chooseSession(project.root, caller.cwd, name) };
  if (!mayStore(turn)) {
    refuseWhilePostsAreOff(caller);
    throw new QaError(
      'no-write',
      'Writing cases is not allowed.',
      'A person may set `write: true` under `tms` in .qa/profile.yaml.',
    );
  }
  const lines = await storeCases(turn);
  const { notices } = await renderSession(project, turn.session);
  return { text: [...notices, ...lines, 'The cases and results are stored.'].join('\n'), json: { stored: true } };
}

const stepLines = ({ steps }: StoredCase): string[] =>
  steps.map(({ action, expected }) => `  - ${action}${expected && ` => ${expected}`}`);

export default command({
  name: 'cases',
  description: "List the project's test cases, or store a session's cases and results again",
  effect: 'post',
  input: z.object({
    words: z.array(z.string()).default([]).describe('Only cases that have all of these'),
    store: z.boolean().default(false).describe('Write the cases and results of a session. Nothing is written twice'),
    session: z.string().optional().describe('With --store: its id or folder. Default: the latest'),
  }),
  positionals: ['words'],
  async run(input, context) {
    if (input.store) return store(context, input.session);
    const cases = (await openTms(loadProject(context), context).list()).filter((one) => {
      const whole = [one.title, one.notes, ...stepLines(one)].join(' ').toLowerCase();
      return input.words.every((word) => whole.includes(word.toLowerCase()));
    });
    const lines = cases.flatMap((one) => [
      `${one.title} · ${one.link}`,
      ...(cases.length <= IN_FULL ? stepLines(one) : []),
    ]);
    return {
      text: context.masker.text([...lines, `${plural(cases.length, 'case')}.`].join('\n')),
      json: { cases: context.masker.json(cases.map((one) => ({ ...one }))) },
    };
  },
});
