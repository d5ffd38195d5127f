import { HARNESSES, type RoleName } from '../harness/harness.ts';
import { runAgent } from '../harness/launch.ts';
import type { Project } from '../profile/project.ts';
import { parseDuration } from '../scenario/duration.ts';
import { runProgram } from '../support/run-program.ts';
import { clip, oneLine } from '../support/text.ts';
import type { Caller } from './part.ts';

/** A harness by its name, or a command that reads its brief from stdin. */
export type Outsider = string | string[];

export interface Answer<Word> {
  /** The word that opens its last answering line, such as `FIXED: …`. */
  word?: Word;
  /** The rest of that line, masked. */
  text: string;
  /** Why it did not end well. */
  failure?: string;
}

export const nameOf = (outsider: Outsider): string => [outsider].flat().join(' ');

/** Runs a command of the profile's `gate` section, and says why it failed if it did. */
export async function runCommand(project: Project, caller: Caller, command: Outsider, stdin: string = '') {
  const { timeout } = project.profile.gate;
  const options = {
    cwd: project.root,
    env: caller.env,
    signal: caller.signal,
    stdin,
    timeoutMs: parseDuration(timeout),
  };
  const { exit, timedOut, stdout, stderr } = await runProgram(command, options);
  const ending = timedOut ? `did not end within ${timeout}` : `exited with ${exit}`;
  const said = clip(oneLine(caller.masker.text(stderr)), 300);
  return { text: stdout, failure: exit === 0 ? undefined : `\`${nameOf(command)}\` ${ending}${said && `: ${said}`}` };
}

/** Hands a brief to a fresh process that holds no lease, and reads its answer. */
export async function askOutsider<Word extends string>(
  project: Project,
  caller: Caller,
  { outsider, role, brief, words }: { outsider: Outsider; role: RoleName; brief: string; words: readonly Word[] },
): Promise<Answer<Word>> {
  const harness = HARNESSES.find((name) => name === outsider);
  const unleased = { ...caller, env: { ...caller.env, QA_LEASE: undefined, QA_ROLE: role, QA_POST: 'no' } };
  const limits = { ms: parseDuration(project.profile.gate.timeout) };
  const { text, failure } = harness
    ? await runAgent({ ...unleased, harness, role, prompt: brief, cwd: project.root, limits }).then((run) => ({
        text: run.text,
        failure: run.end === 'done' ? undefined : caller.masker.text(run.cause),
      }))
    : await runCommand(project, unleased, outsider, brief);
  const answer = new RegExp(`^[\\s*\`]*(${words.join('|')})[*\`]*(?::[*\`]*(.*))?$`, 'gm');
  const [, word, rest = ''] = [...text.replaceAll('\r', '').matchAll(answer)].at(-1) ?? [];
  return { word: word as Word | undefined, text: clip(oneLine(caller.masker.text(rest)), 1000), failure };
}
