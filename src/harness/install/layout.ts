import { join } from 'node:path';
import type { Piece, Target } from './piece.ts';
import { skillPieces } from './texts.ts';

/** What `qa install` does for one harness. */
export interface Layout {
  /** The files that are this harness's alone. The first is one that we write, and no settings file. */
  pieces(target: Target): Piece[];
  /** Whether it reads the skills in `.agents/skills`, which several harnesses share. */
  sharesSkills: boolean;
  /** What the user has to allow, and why. Nothing is allowed for them. */
  permissions: string[];
  /** How a skill is called: `/` or `$`. */
  prefix: string;
}

export const sharedSkills = ({ base, program }: Target): Piece[] => skillPieces(join(base, '.agents/skills'), program);

/** How a harness starts `qa mcp`. */
export function serverCommand(program: string[]): { command: string; args: string[] } {
  const [command = '', ...args] = [...program, 'mcp'];
  return { command, args };
}

/** One call may replay a whole suite, which takes longer than a harness waits by default. */
export const CALL_SECONDS = 1800;
