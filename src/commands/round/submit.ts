import * as z from 'zod';
import { turnOf } from '../../pipeline/leases.ts';
import { roundJson } from '../../pipeline/outcome.ts';
import { submit } from '../../pipeline/submit.ts';
import { parseData } from '../../scenario/load.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { command } from '../command.ts';
import { naming } from './flags.ts';
import { textInput } from './text-input.ts';

export default command({
  name: 'submit',
  description: 'Hands in one document with whatever is due; with no gap left, delivers the report',
  help: 'The document is YAML or JSON. `qa next` prints a template of what is due; docs/rounds.md lists every key.',
  effect: 'post',
  input: z.object({ file: z.string().default('-').describe('The document, or - for stdin'), ...naming }),
  positionals: ['file'],
  async run(input, context) {
    const turn = turnOf(context, input);
    const { text, name } = await textInput(input.file, turn.project.root, context);
    const document = context.masker.json(parseData(text, name));
    if (document === null || typeof document !== 'object' || Array.isArray(document)) {
      throw new QaError('bad-input', `${name}: expected keys such as findings, doubts and goal.`, '`qa next` prints a template.');
    }
    const { lines, problems, refused } = await submit(turn, document);
    return { exit: refused ? EXIT.refused : EXIT.done, text: lines.join('\n'), json: { ...roundJson(turn), problems } };
  },
});
