import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod';
import type { Command, EffectClass } from '../commands/command.ts';
import { commandNames, loadCommand } from '../commands/registry.ts';
import type { Access, ToolName } from '../harness/roles.ts';

/** The key of a command that names a file or `-`. Over MCP the document itself comes as `text`. */
export const FILE_KEY = 'file';

const ANNOTATIONS: Record<EffectClass, Tool['annotations']> = {
  read: { readOnlyHint: true, openWorldHint: false },
  local: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  act: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
  post: { readOnlyHint: false, destructiveHint: true, openWorldHint: true },
};

export const commandLine = z.strictObject({
  args: z.array(z.string()).min(1).describe('The words after `qa`, such as ["shot"] or ["help", "keep"]'),
  text: z.string().optional().describe('What `-` reads'),
});

function schemaOf(input: z.ZodObject): Tool['inputSchema'] {
  const { properties, required } = z.toJSONSchema(input, {
    io: 'input',
    unrepresentable: 'any',
    override: ({ jsonSchema }) => {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return { type: 'object', properties: properties as Record<string, object>, required };
}

function toolFor({ name, description, input, effect }: Command): Tool {
  const shape = { ...input.shape };
  if (FILE_KEY in shape) {
    shape.text = z.string().optional().describe('The YAML document');
    shape[FILE_KEY] = z.string().optional().describe('A file that holds it, in place of text');
  }
  return { name, description, inputSchema: schemaOf(z.object(shape)), annotations: ANNOTATIONS[effect] };
}

/** The commands that the `command` tool runs for a role. */
export const otherCommands = (access: Pick<Access, 'commands'>): readonly string[] =>
  access.commands ?? [...commandNames(), 'help'];

async function toolNamed(name: ToolName, access: Pick<Access, 'tools' | 'commands'>): Promise<Tool> {
  const declared = await loadCommand(name);
  if (declared) return toolFor(declared);
  const others = otherCommands(access).filter((other) => !access.tools.some((tool) => tool === other));
  const description = `Run another qa command: ${others.join(', ')}`;
  return { name, description, inputSchema: schemaOf(commandLine), annotations: ANNOTATIONS.post };
}

export const toolList = (access: Pick<Access, 'tools' | 'commands'>): Promise<Tool[]> =>
  Promise.all(access.tools.map((name) => toolNamed(name, access)));
