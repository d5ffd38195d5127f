import type { Profile } from '../profile/schema.ts';
import { QaError } from '../support/errors.ts';
import { shellWord } from '../support/run-program.ts';

export type Autotests = Exclude<Profile['autotests'], 'none'>;

/** Retries would hide a break, and parallel tests would reorder the requests that are counted. */
const COMMANDS: Record<string, string> = {
  playwright: 'npx --no playwright test {file} --reporter=junit --workers=1 --retries=0',
  pytest: 'pytest -q {file} --junitxml {junit}',
};

/** The shell command that runs one test file in the project's runner. */
export function commandFor({ runner = '', command = COMMANDS[runner] }: Autotests, file: string): string {
  if (command) return command.replaceAll('{file}', () => shellWord(file.startsWith('-') ? `./${file}` : file));
  throw new QaError(
    'no-test-command',
    '.qa/profile.yaml: autotests has no command, and its runner is neither playwright nor pytest.',
    'Add autotests.command, with {file} for the test and {junit} for its JUnit XML.',
  );
}
