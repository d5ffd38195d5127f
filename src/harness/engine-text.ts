import { parse } from 'yaml';
import { readText } from '../support/files.ts';
import { packagePath } from '../support/package.ts';
import type { RoleName } from './harness.ts';

export const SKILLS = ['qa', 'qa-setup', 'qa-day'] as const;
export type SkillName = (typeof SKILLS)[number];

/** A skill or a role, as it is written in `engine/`. */
export interface EngineText {
  name: string;
  description: string;
  body: string;
}

function read(...path: string[]): EngineText {
  const [, head = '', body = ''] = /^---\n(.*?)\n---\n(.*)$/s.exec(readText(packagePath('engine', ...path))) ?? [];
  return { ...parse(head), body: body.trim() };
}

export const roleText = (role: RoleName): EngineText => read('roles', `${role}.md`);

/** `/qa` carries the executor's role, so that an agent with no subagents has nothing more to open. */
export function skillText(skill: SkillName): EngineText {
  const text = read('skills', skill, 'SKILL.md');
  return skill === 'qa' ? { ...text, body: `${text.body}\n\n#${roleText('qa-manual').body}` } : text;
}
