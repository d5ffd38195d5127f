import type { Access } from '../roles.ts';

const READ = ['read_file', 'list_directory', 'glob', 'grep_search'];
const EDIT = ['write_file', 'replace'];
export const SHELL = 'run_shell_command';

/** Gemini CLI's own tools for a role's work on files. */
export const fileTools = ({ files }: Access): string[] => ({ none: [], read: READ, edit: [...READ, ...EDIT] })[files];
