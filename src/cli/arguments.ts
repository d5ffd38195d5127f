import { CommanderError, Option, Command as Parser } from 'commander';
import type { Command } from '../commands/command.ts';
import { type Parameter, parametersOf } from '../commands/parameters.ts';
import { QaError } from '../support/errors.ts';

function optionFor({ name, type, list }: Parameter): Option {
  const option = new Option(type === 'boolean' ? name : `${name} <value${list ? '...' : ''}>`);
  // `--no-readback` is a flag of that name, not the opposite of another.
  option.negate = false;
  return option;
}

/** A Markdown list starts like a flag. No argument can hold a NUL, so one hides that dash from the parser. */
const shielded = (word: string): string => word.replace(/^(?=-+\s)/, '\0');

/** Text that is no number stays text, so that the command's schema names it. */
function typed(value: unknown, parameter: Parameter): unknown {
  if (Array.isArray(value)) return value.map((item) => typed(item, parameter));
  if (typeof value !== 'string') return value;
  return parameter.type === 'number' && /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value.replace(/^\0/, '');
}

/** The words after a command's name, as the input that it declares. */
export function readArguments(command: Command, words: string[]): Record<string, unknown> {
  const parameters = parametersOf(command);
  const parser = new Parser()
    .exitOverride()
    .helpOption(false)
    .configureOutput({ writeErr: () => undefined });
  const options = new Map<Parameter, Option>();
  for (const parameter of parameters) {
    if (parameter.positional) parser.argument(`[${parameter.key}${parameter.list ? '...' : ''}]`);
    else options.set(parameter, optionFor(parameter));
  }
  for (const option of options.values()) parser.addOption(option);
  try {
    parser.parse(words.map(shielded), { from: 'user' });
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    const cause = error.message.replace(/^error: /, '').replace('\n', ' ');
    const quoting = error.code === 'commander.excessArguments' ? 'Put quotes around a value that has spaces. ' : '';
    throw new QaError('bad-call', `qa ${command.name}: ${cause}`, `${quoting}See \`qa ${command.name} --help\`.`);
  }
  const given = parameters.map((parameter, index): [string, unknown] => {
    const option = options.get(parameter);
    const value = option ? parser.getOptionValue(option.attributeName()) : parser.processedArgs[index];
    return [parameter.key, Array.isArray(value) && value.length === 0 ? undefined : typed(value, parameter)];
  });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}
