import { join } from 'node:path';
import type { Layout } from './layout.ts';
import { textBlock } from './text-block.ts';

const pointer = (skills: string): string => `## QA

To test, verify or retest a task against the running application (\`/qa TASK\`), follow \`${skills}/qa/SKILL.md\`.
Beside it are \`qa-setup\`, for the first set-up, and \`qa-day\`, for a digest.`;

export const generic: Layout = {
  pieces: ({ base, scope }) => [
    scope === 'project'
      ? textBlock(join(base, 'AGENTS.md'), pointer('.agents/skills'))
      : textBlock(join(base, '.agents/AGENTS.md'), pointer('~/.agents/skills')),
  ],
  sharesSkills: true,
  permissions: [],
  prefix: '/',
};
