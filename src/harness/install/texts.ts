import { join } from 'node:path';
import { stringify } from 'yaml';
import { type EngineText, roleText, SKILLS, skillText } from '../engine-text.ts';
import type { RoleName } from '../harness.ts';
import { SUBAGENTS } from '../roles.ts';
import { ownFile } from './own-file.ts';
import type { Piece } from './piece.ts';
import { shellLine } from './program.ts';

/** A text that says how `qa` is spelled here, where that differs. */
function spelled(text: EngineText, program: string[]): EngineText {
  if (program.join(' ') === 'qa') return text;
  const note = `In the shell, \`qa\` is \`${shellLine(program)}\` here.`;
  return { ...text, body: text.body.replace('\n', () => `\n\n${note}\n`) };
}

export const markdown = (head: object, body: string): string =>
  `---\n${stringify(head, { lineWidth: 0 })}---\n\n${body}\n`;

export const spelledRole = (role: RoleName, program: string[]): EngineText => spelled(roleText(role), program);

/** The skills by their path below a `skills` folder, with the roles that `/qa` may have to play. */
export function skillFiles(program: string[]): Record<string, string> {
  const skills = SKILLS.map((skill) => {
    const { body, ...head } = spelled(skillText(skill), program);
    return [`${skill}/SKILL.md`, markdown(head, body)];
  });
  return Object.fromEntries([
    ...skills,
    ...SUBAGENTS.map((role) => [`qa/roles/${role}.md`, `${roleText(role).body}\n`]),
  ]);
}

export const skillPieces = (folder: string, program: string[]): Piece[] =>
  Object.entries(skillFiles(program)).map(([path, text]) => ownFile(join(folder, path), text));
