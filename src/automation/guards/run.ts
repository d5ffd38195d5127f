import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { QaError } from '../../support/errors.ts';
import { runTests, type TestCommand } from '../test-command.ts';
import { copyProject, staysInside } from './copy.ts';
import { type Edit, editsOf } from './edit.ts';
import { GUARDS_FILE, type Guards } from './file.ts';

export interface GuardResult {
  promise: string;
  /** `weak`: a break went unnoticed. `red`: it fails with nothing broken. */
  status: 'holds' | 'weak' | 'red';
  reason?: string;
  breaks: { file: string; name: string; result: 'caught' | 'missed' }[];
}

type Caller = Pick<TestCommand, 'env' | 'masker' | 'signal'> & { progress(line: string): void };

function put(path: string, content: string | Buffer | undefined): void {
  mkdirSync(dirname(path), { recursive: true });
  if (content === undefined) rmSync(path);
  else writeFileSync(path, content);
}

/** Runs each guard clean and then with each of its breaks, in a copy of the project. */
export async function runGuards(root: string, { setup, guards }: Guards, caller: Caller): Promise<GuardResult[]> {
  const edits = guards.map((guard) => editsOf(root, guard));
  const copy = copyProject(root);
  const failureOf = async (command: string): Promise<string | undefined> =>
    (await runTests({ ...caller, command, cwd: copy }, caller.env.BASE_URL ?? '')).failure;

  /** A break that stops the set-up would be "caught" by any guard. */
  async function prepare(edit?: Edit): Promise<void> {
    const failure = setup && (await failureOf(setup));
    const when = edit ? `with ${edit.name} in ${edit.file}` : 'with nothing broken';
    if (failure)
      throw new QaError(
        'guard-setup',
        `${GUARDS_FILE}: "setup" fails ${when}. ${failure}`,
        'Correct the break or the command.',
      );
  }

  try {
    const outside = edits.flat().find(({ file }) => !staysInside(copy, file));
    if (outside)
      throw new QaError(
        'bad-guards',
        `${GUARDS_FILE}: ${outside.file} lies behind a link.`,
        "Break one of the project's own files.",
      );
    await prepare();
    const clean = new Map<string, string | undefined>();
    for (const { command } of guards) if (!clean.has(command)) clean.set(command, await failureOf(command));

    const results: GuardResult[] = [];
    for (const [index, { promise, command }] of guards.entries()) {
      const reason = clean.get(command);
      const breaks: GuardResult['breaks'] = [];
      caller.progress(`Breaking: ${promise}`);
      for (const edit of reason === undefined ? (edits[index] ?? []) : []) {
        put(join(copy, edit.file), edit.after);
        await prepare(edit);
        breaks.push({ file: edit.file, name: edit.name, result: (await failureOf(command)) ? 'caught' : 'missed' });
        put(join(copy, edit.file), edit.before);
      }
      const status =
        reason !== undefined ? 'red' : breaks.every(({ result }) => result === 'caught') ? 'holds' : 'weak';
      results.push({ promise, status, reason, breaks });
    }
    return results;
  } finally {
    rmSync(copy, { recursive: true, force: true });
  }
}
