import * as z from 'zod';
import type { FieldType } from '../../scenario/fields.ts';
import { fieldsOf } from '../../scenario/kinds.ts';
import { parseData, parseStep } from '../../scenario/load.ts';
import type { StepKind } from '../../scenario/step.ts';
import { type Command, command } from '../command.ts';
import { benchFlags, benchOf } from './bench.ts';
import { OPTION_HELP } from './option-help.ts';
import { takeSteps } from './take-steps.ts';

const MAPS: FieldType[] = ['headers', 'form', 'saves', 'textMatchers', 'jsonMatchers', 'download'];
const DATA: FieldType[] = ['number', 'status', 'value', 'matcher', 'countMatcher', 'flag'];
const TEXT_OR_DATA: FieldType[] = ['texts', 'states', 'textMatcher', 'pathMatcher'];

/** `--json` is taken by the output format. */
const flagOf = (option: string): string => (option === 'json' ? 'expect' : option);

/** A word of the command line as the value that a file would hold: YAML where the option takes data, else text. */
function asWritten(word: unknown, type: FieldType, place: string): unknown {
  if (typeof word !== 'string' || /^\{\{[^{}]*\}\}$/.test(word)) return word;
  const bracketed = /^(\{(?!\{).*\}|\[.*\])$/s.test(word.trim());
  const [, key, value = ''] =
    (MAPS.includes(type) && !bracketed && /^((?:\[[^\]]*\]|[^=:[])+)=(.*)$/s.exec(word)) || [];
  if (key) return { [key]: type === 'jsonMatchers' ? asWritten(value, 'matcher', place) : value };
  const isData = MAPS.includes(type) || DATA.includes(type) || (TEXT_OR_DATA.includes(type) && bracketed);
  return isData && word !== '' ? parseData(word, place) : word;
}

/** One kind of step as a command. Its flags are the step's options, so the two cannot drift apart. */
export function stepCommand(name: string, kind: StepKind, description: string): Command {
  const fields = fieldsOf(kind);
  const subject = fields.get('subject')?.type ?? 'text';
  const subjectName = subject === 'target' || subject === 'path' || subject === 'request' ? subject : 'subject';
  const options = [...fields].filter(([option]) => option !== 'subject');
  const second = fields.has('with') ? 'with' : fields.has('to') ? 'to' : undefined;
  const words = subject === 'request' ? z.array(z.string()).min(1).describe('METHOD PATH') : z.string();
  const input = z.object({
    ...(subject !== 'yes' && { [subjectName]: words }),
    ...(second && { value: z.string().optional().describe(`The same as --${second}`) }),
    ...Object.fromEntries(
      options.map(([option, { type }]) => [
        flagOf(option),
        (type === 'flag' ? z.boolean() : z.string()).optional().describe(OPTION_HELP[option] ?? ''),
      ]),
    ),
    ...benchFlags,
  });
  return command({
    name,
    description,
    effect: 'act',
    input,
    positionals: [...(subject === 'yes' ? [] : [subjectName]), ...(second ? ['value'] : [])],
    run(flags, context) {
      const given: Record<string, unknown> = flags;
      const said = subject === 'yes' ? true : [given[subjectName]].flat().join(' ');
      const values = options.flatMap(([option, { type }]) => {
        const word = given[flagOf(option)] ?? (option === second ? given.value : undefined);
        return word === undefined
          ? []
          : [[option, option === 'with' && kind !== 'select' ? word : asWritten(word, type, `--${flagOf(option)}`)]];
      });
      const bench = benchOf(flags, context, String(said).split(' ').at(-1));
      const written = { [kind]: asWritten(said, subject, name), ...Object.fromEntries(values) };
      return takeSteps(bench, parseStep(written, { file: `qa ${name}`, definitions: bench.live.definitions }), context);
    },
  });
}
