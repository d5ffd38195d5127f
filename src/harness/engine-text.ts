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

export const skillText = (skill: SkillName): EngineText => read('skills', skill, 'SKILL.md');
