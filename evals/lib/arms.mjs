// The two arms differ in their tools, and in where the result is read from.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/bundling.mjs';

const RESULT = `When you have tested, write result.yaml, with an entry for each acceptance criterion and one for each defect:

\`\`\`yaml
criteria:
  - { id: its id if the ticket gives one, quote: "its words, copied from the ticket", verdict: pass } # or fail, partial, not-covered
findings:
  - { criterion: its id or its quote, text: "what happens and when; expected against actual" }
\`\`\``;

export const ARMS = {
  proofmark: {
    tools: { qa: [process.execPath, join(ROOT, 'dist/qa.cjs')] },
    close: ['qa', 'stop'],
    files: ({ url }) => ({ '.qa/profile.yaml': `environments:\n  local: { url: "${url}" }\n` }),
    instructions: () =>
      `The \`qa\` command is your only way to reach the application. Its skill:\n\n${readFileSync(join(ROOT, 'engine/skills/qa/SKILL.md'), 'utf8')}`,
  },
  control: {
    tools: {
      'playwright-cli': [process.execPath, join(ROOT, 'node_modules/playwright-core/cli.js'), 'cli'],
      curl: ['curl'],
    },
    close: ['playwright-cli', 'close'],
    files: ({ browser }) => {
      const launchOptions = { executablePath: browser, headless: true, chromiumSandbox: false };
      const config = { browser: { browserName: 'chromium', isolated: true, launchOptions } };
      return { '.playwright/cli.config.json': JSON.stringify(config) };
    },
    instructions: ({ noResult }) =>
      `\`playwright-cli\` (see its \`--help\`) and \`curl\` are your only ways to reach the application.${noResult ? '' : `\n\n${RESULT}`}`,
  },
};
