import type * as z from 'zod';
import type { Command } from './command.ts';

/** One key of a command's input, as the command line and the reference page show it. */
export interface Parameter {
  key: string;
  /** `--base-url`, or `TASK` for one taken by position. */
  name: string;
  positional: boolean;
  required: boolean;
  list: boolean;
  type: 'boolean' | 'number' | 'text';
  description: string;
}

type Schema = z.ZodType & { def: { innerType?: Schema; element?: Schema; in?: Schema }; options?: unknown[] };

const kebab = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

export const parameterName = (command: Command, key: string): string =>
  command.positionals?.includes(key) ? kebab(key).toUpperCase() : `--${kebab(key)}`;

/** The schema and each one that it wraps, outermost first. */
function layers(schema: Schema): Schema[] {
  const inner = schema.def.innerType ?? schema.def.element ?? schema.def.in;
  return inner ? [schema, ...layers(inner)] : [schema];
}

/** Positional parameters in their order, then the flags. */
export function parametersOf(command: Command): Parameter[] {
  const positionals = command.positionals ?? [];
  return [...new Set([...positionals, ...Object.keys(command.input.shape)])].map((key) => {
    const schema = command.input.shape[key] as Schema;
    const all = layers(schema);
    const is = (type: string): boolean => all.some((layer) => layer.def.type === type);
    const choices = all.find((layer) => layer.def.type === 'enum')?.options?.join(', ');
    const described = all.find((layer) => layer.description)?.description ?? '';
    return {
      key,
      name: parameterName(command, key),
      positional: positionals.includes(key),
      required: !schema.safeParse(undefined).success,
      list: is('array'),
      type: is('boolean') ? 'boolean' : is('number') ? 'number' : 'text',
      description: choices && !described.includes(choices) ? `${described} (${choices})`.trim() : described,
    };
  });
}

/** Such as `qa replay FILES…`. */
export function usageOf(command: Command): string {
  const words = parametersOf(command)
    .filter((parameter) => parameter.positional)
    .map(({ name, list, required }) => (required ? `${name}${list ? '…' : ''}` : `[${name}${list ? '…' : ''}]`));
  return ['qa', command.name, ...words].join(' ');
}

/** Such as `--base-url VALUE`. */
export function spelling({ name, positional, type, list }: Parameter): string {
  if (positional || type === 'boolean') return name;
  return `${name} ${type === 'number' ? 'N' : 'VALUE'}${list ? '…' : ''}`;
}
