import { type ProgramOptions, runProgram } from '../support/run-program.ts';

/** What git prints. Nothing if it fails, or is not installed. */
export async function gitOutput(args: string[], options: ProgramOptions): Promise<string | undefined> {
  const result = await runProgram(['git', ...args], options).catch(() => undefined);
  return result?.exit === 0 ? result.stdout : undefined;
}
