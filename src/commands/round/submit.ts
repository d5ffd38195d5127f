import * as z from 'zod';
import { turnOf } from '../../pipeline/leases.ts';
import { roundJson } from '../../pipeline/outcome.ts';
import { submit } from '../../pipeline/submit.ts';
import { parseData } from '../../scenario/load.ts';
import type { Masker } from '../../secrets/masker.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import type { Json } from '../../support/json.ts';
import { command } from '../command.ts';
import { naming } from './flags.ts';
import { textInput } from './text-input.ts';

/** An agent may quote a secret. Single words are ids and choices, which a password such as `open` must not change. */
function withMaskedProse(value: Json, masker: Masker): Json {
  if (typeof value === 'string') return /\s|.{24}/.test(value) ? masker.text(value) : value;
  if (Array.isArray(value)) return value.map((item) => withMaskedProse(item, masker));
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withMaskedProse(item, masker)]));
}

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
    const document = withMaskedProse(parseData(text, name), context.masker);
    if (document === null || typeof document !== 'object' || Array.isArray(document)) {
      throw new QaError(
        'bad-input',
        `${name}: expected keys such as findings, doubts and goal.`,
        '`qa next` prints a template.',
      );
    }
    const { lines, problems, refused } = await submit(turn, document);
    return { exit: refused ? EXIT.refused : EXIT.done, text: lines.join('\n'), json: { ...roundJson(turn), problems } };
  },
});
