import type { Access } from '../roles.ts';

const READ = ['Read', 'Glob', 'Grep'];

/** Claude Code's own tools for a role's work on files. */
export const fileTools = ({ files }: Access): string[] =>
  ({ none: [], read: READ, edit: [...READ, 'Edit', 'Write'] })[files];
