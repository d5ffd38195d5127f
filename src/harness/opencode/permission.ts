import { type Access, SERVER, TOOLS } from '../roles.ts';

/** What a role is denied in opencode. What is not named here stays as the user has it. */
export function denials({ tools, files, shell }: Access): Record<string, 'deny'> {
  const denied = [
    ...TOOLS.filter((tool) => !tools.includes(tool)).map((tool) => `${SERVER}_${tool}`),
    ...(files === 'none' ? ['read', 'glob', 'grep', 'list', 'lsp'] : []),
    ...(files === 'edit' ? [] : ['edit']),
    ...(shell ? [] : ['bash']),
    ...['task', 'question', 'webfetch', 'websearch', 'skill'],
  ];
  return Object.fromEntries(denied.map((name) => [name, 'deny']));
}
