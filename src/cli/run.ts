import type { Context } from '../commands/command.ts';
import { dispatch, errorOutput, jsonDocument, type Output } from '../commands/dispatch.ts';
import { commandNames, loadCommand } from '../commands/registry.ts';
import type { Printed } from '../daemon/protocol.ts';
import { EXIT, QaError } from '../support/errors.ts';
import { packageVersion } from '../support/package.ts';
import { readArguments } from './arguments.ts';

const answer = (text: string, json: unknown): Output => ({ exit: EXIT.done, text, json, error: false });

async function unknownCommand(name: string): Promise<QaError> {
  const { nearestWord } = await import('../scenario/spelling.ts');
  const near = nearestWord(name, commandNames());
  const hint = near ? `Did you mean \`qa ${near}\`? ` : '';
  return new QaError('bad-call', `qa has no command "${name}".`, `${hint}\`qa --help\` lists them.`);
}

async function outputOf([name, ...words]: string[], wantsHelp: boolean, context: Context): Promise<Output> {
  if (name === '--version' || name === '-V') return answer(packageVersion(), { version: packageVersion() });
  if (name === 'help') return outputOf(words, true, context);
  const command = name === undefined ? undefined : await loadCommand(name);
  if (command && !wantsHelp) return dispatch(command, readArguments(command, words), context);
  const { DOORS, helpFor, overview } = await import('./help.ts');
  if (name !== undefined && !command && !Object.hasOwn(DOORS, name)) throw await unknownCommand(name);
  const help = command ? helpFor(command) : await overview();
  return answer(help, { help });
}

/** The words that are qa's own, and not those of a program that follows `--`. */
const ownWords = (argv: string[]): string[] => (argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv);

/** What a command line answers, before it is printed. */
export function answerTo(argv: string[], context: Context): Promise<Output> {
  const own = ownWords(argv);
  const words = [...own.filter((word) => !['--json', '--help', '-h'].includes(word)), ...argv.slice(own.length)];
  return outputOf(words, own.includes('--help') || own.includes('-h'), context).catch((error: unknown) =>
    errorOutput(error, context),
  );
}

/** Runs one command line, in this process or for a client of the daemon. */
export async function runCommandLine(argv: string[], context: Context): Promise<Printed> {
  const output = await answerTo(argv, context);
  if (ownWords(argv).includes('--json')) return { exit: output.exit, stdout: `${jsonDocument(output)}\n`, stderr: '' };
  const text = output.text ? `${output.text.trimEnd()}\n` : '';
  return { exit: output.exit, stdout: output.error ? '' : text, stderr: output.error ? text : '' };
}
