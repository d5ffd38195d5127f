import { codeOf, EXIT, type ExitCode, messageOf, QaError } from '../support/errors.ts';
import { stringifyJson } from '../support/json.ts';
import type { Command, Context, Reply } from './command.ts';
import { parameterName } from './parameters.ts';

/** A reply as it leaves the tool, by any door. */
export interface Output extends Reply {
  exit: ExitCode;
  /** Whether it tells of an error rather than a result. */
  error: boolean;
}

/** Runs a command on raw input. It never throws: an error becomes output with its exit code. */
export async function dispatch(command: Command, raw: unknown, context: Context): Promise<Output> {
  try {
    const reply = await command.run(checked(command, raw), context);
    return { ...reply, exit: reply.exit ?? EXIT.done, text: printable(reply.text), error: false };
  } catch (error) {
    return errorOutput(error, context);
  }
}

function checked(command: Command, raw: unknown): Record<string, unknown> {
  const parsed = command.input.safeParse(raw, { reportInput: true });
  if (parsed.success) return parsed.data;
  const causes = parsed.error.issues.map((issue) => {
    const name = issue.path.length ? parameterName(command, String(issue.path[0])) : 'input';
    return issue.input === undefined ? `${name} is missing` : `${name}: ${issue.message}`;
  });
  throw new QaError('bad-call', `qa ${command.name}: ${causes.join('; ')}.`, `See \`qa ${command.name} --help\`.`);
}

export function errorOutput(thrown: unknown, { masker, env }: Pick<Context, 'masker' | 'env'>): Output {
  const error = thrown instanceof QaError ? thrown : fault(thrown, env.QA_DEBUG !== undefined);
  const [message, next] = [error.message, error.next].map((text) => printable(masker.text(text)));
  return {
    exit: error.exit,
    text: `${message}\n${next}`,
    json: { error: { code: error.code, message, next } },
    error: true,
  };
}

const DISK_REMEDIES: Record<string, string> = {
  ENOSPC: 'Free some disk space',
  EDQUOT: 'Free some disk space',
  EACCES: 'Give this user access to it',
  EROFS: 'Work in a folder that can be written',
};

function fault(error: unknown, debug: boolean): QaError {
  const cause = debug && error instanceof Error ? (error.stack ?? error.message) : messageOf(error);
  const remedy = DISK_REMEDIES[codeOf(error) ?? ''];
  return remedy
    ? new QaError('disk', `A file could not be used: ${cause}`, `${remedy}, then repeat the command.`, EXIT.fault)
    : new QaError(
        'fault',
        `Proofmark failed: ${cause}`,
        'Repeat it with QA_DEBUG=1, and report the trace.',
        EXIT.fault,
      );
}

/** Text that is safe on a terminal: whole characters, and no control codes but line ends and tabs. */
export const printable = (text: string): string => text.toWellFormed().replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

export const jsonDocument = (output: Output): string => stringifyJson(output.json ?? {}, 2);
