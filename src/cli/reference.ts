import { COMMON, DOORS, groupedCommands, helpFor } from './help.ts';

/** The text of `docs/commands.md`. */
export async function referencePage(): Promise<string> {
  const groups = (await groupedCommands()).flatMap(([heading, commands]) => [
    `## ${heading}`,
    ...commands.map((command) => `### ${command.name}\n\n\`\`\`text\n${helpFor(command)}\n\`\`\``),
  ]);
  const doors = Object.entries(DOORS).map(([name, description]) => `### ${name}\n\n${description}.`);
  const intro = "Generated from the commands' declarations by `npm run generate`.";
  return `${['# Commands', intro, COMMON, ...groups, '## Processes', ...doors].join('\n\n')}\n`;
}
