import { readFileSync } from 'node:fs';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { Context } from '../commands/command.ts';
import { dispatch, errorOutput, jsonDocument, type Output } from '../commands/dispatch.ts';
import { loadCommand } from '../commands/registry.ts';
import type { Access } from '../harness/roles.ts';
import { QaError } from '../support/errors.ts';
import { commandLine, FILE_KEY, otherCommands } from './tools.ts';

/** Runs a command line as the CLI does. */
export type Answer = (argv: string[], context: Context) => Promise<Output>;

export interface Door {
  access: Pick<Access, 'tools' | 'commands'>;
  answer: Answer;
}

type Input = Record<string, unknown>;
type Caller = Omit<Context, 'stdin'>;

const refusal = (message: string, next: string): QaError => new QaError('bad-call', message, next);

async function runLine(input: Input, caller: Caller, { access, answer }: Door): Promise<Output> {
  const parsed = commandLine.safeParse(input);
  if (!parsed.success) throw refusal('command: its input is not a command line.', 'Send {"args": ["status"]}.');
  const { args, text = '' } = parsed.data;
  const words = args[0] === 'qa' ? args.slice(1) : args;
  const allowed = [...access.tools, ...otherCommands(access)];
  if (access.commands && !allowed.includes(words[0] ?? '')) {
    throw refusal(`Your role cannot run \`qa ${words[0]}\`.`, `It can run: ${allowed.join(', ')}.`);
  }
  const output = await answer(words, { ...caller, stdin: async () => text });
  if (words.includes('--json')) return { ...output, text: jsonDocument(output) };
  return output.exit === 0 || output.error ? output : { ...output, text: `${output.text}\n(exit ${output.exit})` };
}

async function outputOf(name: string, input: Input, caller: Caller, door: Door): Promise<Output> {
  const { tools } = door.access;
  if (!tools.some((tool) => tool === name)) throw refusal(`There is no tool "${name}".`, `Use ${tools.join(', ')}.`);
  const command = await loadCommand(name);
  if (!command) return runLine(input, caller, door);

  const takesText = FILE_KEY in command.input.shape;
  const keys = [...Object.keys(command.input.shape), ...(takesText ? ['text'] : [])];
  const unknown = Object.keys(input).find((key) => !keys.includes(key));
  if (unknown) throw refusal(`${name} has no argument "${unknown}".`, `It takes ${keys.join(', ')}.`);
  if (!takesText) return dispatch(command, input, { ...caller, stdin: async () => '' });

  const { text = '', [FILE_KEY]: file = '-', ...rest } = input;
  if (text && file !== '-') throw refusal(`${name} got both text and ${FILE_KEY}.`, 'Send one of them.');
  // JSON is YAML, so a document that a model sends as an object means the same.
  const stdin = async (): Promise<string> => (typeof text === 'string' ? text : JSON.stringify(text));
  return dispatch(command, { ...rest, [FILE_KEY]: file }, { ...caller, stdin });
}

/** Answers one tool call. A failed check is a result; only a call that could not be carried out is an error. */
export async function callTool(name: string, given: Input, caller: Caller, door: Door): Promise<CallToolResult> {
  // Some models send null for each argument that they leave out.
  const input = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null));
  const output = await outputOf(name, input, caller, door).catch((error: unknown) => errorOutput(error, caller));
  const images = (output.images ?? []).map((path) => ({
    type: 'image' as const,
    mimeType: 'image/png',
    data: readFileSync(path, 'base64'),
  }));
  return { content: [{ type: 'text', text: output.text }, ...images], isError: output.error };
}
