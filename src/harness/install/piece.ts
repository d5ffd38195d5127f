import type { Env } from '../../support/paths.ts';

/** One file's share of an installation. Both functions take the file's text, or nothing where there is no file. */
export interface Piece {
  path: string;
  /** All of the file is ours. */
  whole?: true;
  /** The text with our part in it. */
  add(text: string | undefined): string;
  /** The text without our part; nothing where the file is to go. */
  remove(text: string): string | undefined;
  /** Whether the file is ours and someone has changed it since. Such a file is left alone. */
  edited?(text: string): boolean;
}

/** Where an installation goes, and what it points at. */
export interface Target {
  /** The project's root, or the user's home. */
  base: string;
  scope: 'project' | 'user';
  env: Env;
  /** The words that start this installation of Proofmark. */
  program: string[];
  /** Variables that the MCP server needs, for harnesses that pass on only those that are named. */
  variables: string[];
}
