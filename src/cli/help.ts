import type { Command } from '../commands/command.ts';
import { parametersOf, spelling, usageOf } from '../commands/parameters.ts';
import { GROUPS } from '../commands/registry.ts';

/** Commands that are doors themselves, and so stand outside the registry. */
export const DOORS = {
  mcp: 'Serve the commands over MCP, on stdio',
  stop: "End this project's background process and its browser",
};

export const COMMON = `Every command takes --json and --help.
Exit codes: 0 passed or done, 1 failed, 2 bad call or refused, 3 not settled, 4 a fault in the tool.`;

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`.trimEnd()).join('\n');
}

export async function groupedCommands(): Promise<[string, Command[]][]> {
  const groups = Object.entries(GROUPS).map(async ([heading, group]): Promise<[string, Command[]]> => {
    const loaded = await Promise.all(Object.values(group).map((load) => load()));
    return [heading, loaded.map((module) => module.default)];
  });
  return (await Promise.all(groups)).filter(([, commands]) => commands.length > 0);
}

export async function overview(): Promise<string> {
  const sections = (await groupedCommands()).map(
    ([heading, commands]) => `${heading}\n${columns(commands.map(({ name, description }) => [name, description]))}`,
  );
  const start = 'Proofmark tests a task against the running application. Begin with `qa start TASK`.';
  return [start, ...sections, `Processes\n${columns(Object.entries(DOORS))}`, COMMON].join('\n\n');
}

export function helpFor(command: Command): string {
  const rows = parametersOf(command).map((parameter): [string, string] => [spelling(parameter), parameter.description]);
  const parts = [`${usageOf(command)}\n${command.description}`, rows.length > 0 && columns(rows), command.help];
  return parts.filter(Boolean).join('\n\n');
}
