import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { messageOf } from '../support/errors.ts';
import { onPath } from '../support/on-path.ts';
import type { Env } from '../support/paths.ts';
import { oneLine } from '../support/text.ts';
import { roleText } from './engine-text.ts';
import type { HarnessName, RoleName } from './harness.ts';
import { ownScript } from './install/program.ts';
import { LAUNCHERS } from './launchers.ts';
import { tokensIn } from './numbers.ts';
import { ACCESS, SERVER } from './roles.ts';
import { roleLine, rowOf } from './rows.ts';
import { type Exit, runTethered } from './tethered.ts';
import { Watch } from './watch.ts';

export interface Limits {
  ms?: number;
  tokens?: number;
  usd?: number;
}

export interface AgentCall {
  harness: HarnessName;
  role: RoleName;
  /** What follows the role's own text. */
  prompt: string;
  cwd: string;
  env: Env;
  signal: AbortSignal;
  progress(line: string): void;
  lease?: string;
  model?: string;
  limits?: Limits;
}

/** `done` says only that the process ended by itself. What a role achieved is in the journal. */
export type End = 'done' | 'missing' | 'model-error' | 'refused' | 'killed' | 'time' | 'spend' | 'cancelled';

export interface AgentRun {
  end: End;
  /** One line; empty when done. It is neither masked nor cut, and nor is `text`. */
  cause: string;
  /** The agent's last message. */
  text: string;
  tokens: number;
  usd?: number;
  ms: number;
}

type Ending = Pick<AgentRun, 'end' | 'cause'>;

/** What keeps a harness from starting. With a `root`, also from reaching the engine in that project. */
export function missingHarness(harness: HarnessName, env: Env, root?: string): string | undefined {
  if (onPath(harness, env).length > 0) return root === undefined ? undefined : LAUNCHERS[harness].lacks?.(root, env);
  return `\`${harness}\` is not on the PATH; \`npm install -g ${LAUNCHERS[harness].package}\` installs it`;
}

function promptFor({ role, prompt }: AgentCall): string {
  const tools = ACCESS[role].tools.length > 0 ? ` The \`${SERVER}\` commands are your MCP tools.` : '';
  // A harness reads `@path` in a prompt as a file to attach, and the prompt quotes a task that anyone may have written.
  const inert = prompt.replace(/(^|\s)@/g, '$1\\@');
  return `${roleLine(role)} Nobody can be asked.${tools}\n\n${roleText(role).body}\n\n${inert}\n`;
}

function endingOf({ harness, role }: AgentCall, { troubles, text }: Watch, exit: Exit): Ending {
  const { title, refusal } = LAUNCHERS[harness];
  const stderr = stripVTControlCharacters(exit.stderr).trim();
  if (troubles['over-budget']) return { end: 'spend', cause: 'the limit on spend was reached' };
  if (troubles['model-error']) return { end: 'model-error', cause: `${title} failed: ${troubles['model-error']}` };
  // An engineer that was denied a command may have fixed the fault all the same, and says so.
  const refused = refusal?.(stderr) ?? (role === 'engineer' && text ? undefined : troubles.refused);
  if (refused) return { end: 'refused', cause: `${title} refused a permission: ${refused}` };
  if (exit.code === 0) return { end: 'done', cause: '' };
  if (exit.signal || exit.code === 137 || exit.code === 143) {
    return { end: 'killed', cause: `${title} was killed (${exit.signal ?? `exit ${exit.code}`})` };
  }
  return {
    end: 'model-error',
    cause: `${title} ended with exit ${exit.code}: ${stderr.split('\n').slice(-3).join(' ')}`,
  };
}

/** A row in a form that we do not know must not end the run. */
function leniently<T>(read: () => T[] | undefined): T[] {
  try {
    return read() ?? [];
  } catch {
    return [];
  }
}

async function supervise(call: AgentCall, watch: Watch, scratch: string): Promise<Ending> {
  const { harness, role, cwd, limits = {} } = call;
  const launcher = LAUNCHERS[harness];
  const env = { ...call.env, PWD: cwd, QA_ROLE: role, QA_LEASE: call.lease };
  const variables = Object.entries(env).flatMap(([name, value]) => (/^\w+$/.test(name) && value ? [name] : []));
  const program = [process.execPath, ownScript()];
  const launch = { access: ACCESS[role], model: call.model, usd: limits.usd, env, program, variables, scratch };
  const command = launcher.command(launch);

  const stop = new AbortController();
  const halt = (end: End, cause: string): void => stop.abort({ end, cause });
  const cancel = (): void => halt('cancelled', 'the run was cancelled');
  const started = performance.now();
  const since = Date.now();
  const count = (): void => {
    const own = watch.session ? leniently(() => launcher.traces?.(cwd, env, since)) : [];
    const acts = own.filter(({ id, parent }) => [id, parent].includes(watch.session)).flatMap((trace) => trace.acts);
    const { input, output } = tokensIn(acts);
    if (input + output > watch.tokens) watch.take({ kind: 'spend', key: 'total', tokens: input + output });
  };
  const enforce = (): void => {
    if (limits.tokens !== undefined) count();
    if (performance.now() - started >= (limits.ms ?? Infinity)) halt('time', 'the limit on time was reached');
    const over = watch.tokens > (limits.tokens ?? Infinity) || (watch.usd ?? 0) > (limits.usd ?? Infinity);
    if (over) halt('spend', 'the limit on spend was reached');
  };
  const line = (text: string): void => {
    for (const signal of leniently(() => launcher.read(rowOf(text) ?? {}))) {
      watch.take(signal);
      if (signal.kind === 'call') call.progress(`${role}: ${signal.tool}`);
    }
  };

  call.signal.addEventListener('abort', cancel);
  if (call.signal.aborted) cancel();
  const timer = setInterval(enforce, 500);
  try {
    const options = { cwd, env: { ...env, ...command.env }, stdin: promptFor(call), signal: stop.signal, line };
    const exit = await runTethered(onPath(harness, env)[0] ?? harness, command.args, options);
    count();
    return stop.signal.aborted ? stop.signal.reason : endingOf(call, watch, exit);
  } finally {
    clearInterval(timer);
    call.signal.removeEventListener('abort', cancel);
  }
}

/** Runs one role as a fresh process of a harness, to its end or to a limit. */
export async function runAgent(call: AgentCall): Promise<AgentRun> {
  const missing = missingHarness(call.harness, call.env, ACCESS[call.role].tools.length > 0 ? call.cwd : undefined);
  if (missing) return { end: 'missing', cause: missing, text: '', tokens: 0, ms: 0 };
  const started = performance.now();
  const watch = new Watch();
  const scratch = mkdtempSync(join(tmpdir(), 'proofmark-role-'));
  const { end, cause } = await supervise(call, watch, scratch).catch(
    (error: unknown): Ending => ({ end: 'missing', cause: `\`${call.harness}\` could not start: ${messageOf(error)}` }),
  );
  rmSync(scratch, { recursive: true, force: true });
  const ms = Math.round(performance.now() - started);
  return { end, cause: oneLine(cause), text: watch.text, tokens: watch.tokens, usd: watch.usd, ms };
}
