import { inlineYaml } from '../scenario/yaml/inline.ts';
import { CONTRACT } from './schema.ts';
import type { Study } from './study.ts';

export const SECRETS_FILE = '.qa/secrets.env';

/** The runners whose command is known, so that their tests need no more set-up. */
export const READY_RUNNERS = ['playwright', 'pytest'];

const value = (text: string): string => inlineYaml(text, 'block');

/** The text of a new profile. What was not found stands in it as a comment to fill in. */
export function firstProfile(study: Study): string {
  const sections = [
    [
      '# What Proofmark knows of this project. Commit it: it names secrets, and never holds one.',
      '# `qa doctor` checks each part against the real thing.',
      `contract: ${CONTRACT}`,
      'language: en # of reports',
      'sessions: docs/test-sessions # where reports go',
    ],
    environments(study),
    tracker(study),
    autotests(study),
    [
      '# {{secret.NAME}} is read from the environment, or else from this file of NAME=value lines.',
      ...(study.secretNames.length
        ? [`# The project's .env files name: ${study.secretNames.slice(0, 12).join(', ')}.`]
        : []),
      `secrets: ${SECRETS_FILE}`,
    ],
    [
      '# Who logs in, and how. Scenarios then say `as: member`.',
      '# actors:',
      '#   member:',
      '#     login:',
      '#       - open: /login',
      '#       - { fill: textbox "Email", with: member@example.com }',
      '#       - { fill: label "Password", with: "{{secret.MEMBER_PASSWORD}}" }',
      '#       - click: button "Sign in"',
    ],
  ];
  return `${sections.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

const commented = (lines: string[]): string[] => lines.map((line) => `# ${line}`);

function environments({ application: { url, start } }: Study): string[] {
  const lines = [
    'environments:',
    '  local:',
    `    url: ${value(url ?? 'http://localhost:3000')}`,
    `    ${start ? '' : '# '}start: ${value(start ?? 'npm run dev')} # run when nothing answers there`,
    '    # build: GET /api/version # a reply that tells builds apart',
  ];
  return ['# Where the application runs. Without this, give --base-url.', ...(url ? lines : commented(lines))];
}

export const tokenNameOf = (kind: string): string => `${kind.toUpperCase()}_TOKEN`;

function tracker({ remote }: Study): string[] {
  const { kind = 'gitea', url = 'https://git.example.com', project = 'team/shop' } = remote ?? {};
  const lines = [
    'tracker:',
    `  kind: ${kind} # github, gitlab, gitea, forgejo, jira, linear or command`,
    `  url: ${value(url)}`,
    `  project: ${value(project)}`,
    `  token: ${tokenNameOf(kind)} # the name of the secret`,
    '  write: false # true lets a round post its comment',
  ];
  return [
    '# Where tasks come from. Without this, a task is a file or text.',
    ...(remote?.kind ? lines : commented(lines)),
  ];
}

function autotests({ tests }: Study): string[] {
  const { runner = 'playwright', dir = 'tests' } = tests ?? {};
  const known = READY_RUNNERS.includes(runner);
  const lines = [
    'autotests:',
    `  runner: ${runner}`,
    `  dir: ${value(dir)}`,
    ...(known ? [] : ['  command: … {file} … {junit} # runs one test file against BASE_URL, and writes JUnit XML']),
    '  when: ask # or always, never',
  ];
  return [
    '# The tests that a round leaves behind. Without this, it leaves only its scenarios.',
    ...(tests && known ? lines : commented(lines)),
  ];
}
