import { join } from 'node:path';
import * as z from 'zod';
import { checkedBaseUrl } from '../../profile/environment.ts';
import { PROFILE_FILE, profileFile } from '../../profile/file.ts';
import { firstProfile, READY_RUNNERS, SECRETS_FILE, tokenNameOf } from '../../profile/first-profile.ts';
import { loadProject } from '../../profile/load.ts';
import { parseProfile } from '../../profile/parse.ts';
import { isWebAddress } from '../../profile/sections/environments.ts';
import type { Application } from '../../profile/study/application.ts';
import { type Study, studyRepository } from '../../profile/study.ts';
import { QaError } from '../../support/errors.ts';
import { writeWhole } from '../../support/files.ts';
import { projectRoot } from '../../support/paths.ts';
import { type Context, command, type Reply } from '../command.ts';
import { addToGitignore } from './gitignore.ts';

const NEXT =
  'Next: `qa doctor` checks it, and `qa install HARNESS` (claude, codex, opencode, gemini or generic) gives your agent /qa.';

export default command({
  name: 'init',
  description: 'Study the repository and write .qa/profile.yaml',
  help: 'It reads the start command, the port, the test runner and the git remote. A profile that exists is never changed.',
  effect: 'local',
  input: z.object({
    yes: z.boolean().default(false).describe('Take what was found, and ask nothing'),
    baseUrl: z.string().optional().describe('Where the application runs'),
  }),
  async run({ yes, baseUrl }, context) {
    const root = projectRoot(context.cwd);
    const url = baseUrl === undefined ? undefined : checkedBaseUrl(baseUrl);
    const existing = profileFile(root);
    if (existing) return kept(existing, url, context);

    const found = studyRepository(root);
    const guessed = url ? at(url, found.application) : found.application;
    const study = { ...found, application: context.interactive && !yes ? await confirmed(guessed) : guessed };
    const text = firstProfile(study);
    parseProfile(text, PROFILE_FILE);
    addToGitignore(root, SECRETS_FILE);
    writeWhole(join(root, PROFILE_FILE), text);
    const lines = [`Wrote ${PROFILE_FILE}`, ...summary(study).map((line) => `  ${line}`), NEXT];
    return { text: lines.join('\n'), json: { profile: PROFILE_FILE, written: true, found: study, next: NEXT } };
  },
});

function kept(file: string, url: string | undefined, context: Context): Reply {
  const { environments } = loadProject(context).profile;
  if (url && (environments === 'none' || !Object.values(environments).some((known) => known.url === url))) {
    throw new QaError(
      'profile-exists',
      `${file} exists, and is never overwritten.`,
      `Add ${url} under environments in it.`,
    );
  }
  return {
    text: `${file} exists and is valid. Nothing was changed.\n${NEXT}`,
    json: { profile: file, written: false, next: NEXT },
  };
}

/** The start command that was found belongs to the address that was found. */
function at(url: string, found: Application): Application {
  const { hostname, port } = new URL(url);
  const isHere = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  return isHere && (!found.url || new URL(found.url).port === port) ? { ...found, url } : { url };
}

async function confirmed(found: Application): Promise<Application> {
  const { isCancel, text } = await import('@clack/prompts');
  const ask = async (question: Parameters<typeof text>[0]): Promise<string | undefined> => {
    const answer = await text(question);
    if (isCancel(answer)) throw new QaError('cancelled', 'Nothing was written.', 'Run `qa init` again.');
    return answer.trim() || undefined;
  };
  const url = await ask({
    message: 'Where does the application run?',
    initialValue: found.url,
    validate: (typed) => (!typed || isWebAddress(typed.trim()) ? undefined : 'Write it like http://localhost:3000'),
  });
  return {
    url,
    start: await ask({
      message: 'Which command starts it? Leave it empty if you start it yourself.',
      initialValue: found.start,
    }),
  };
}

function summary({ application: { url, start, from }, remote, tests }: Study): string[] {
  const started = start ? `started by \`${start}\`${from ? ` (from ${from})` : ''}` : 'started by you';
  const ready = tests && READY_RUNNERS.includes(tests.runner);
  return [
    `application  ${url ? `${url}, ${started}` : 'no address found: fill in environments, or give --base-url to each command'}`,
    ...(url && /\/[^/]+\.(php|html?|aspx?|jsp|cgi)$/i.test(new URL(url).pathname)
      ? ['             That is a page. The path of each step is added to it, so you may want its folder instead.']
      : []),
    `tracker      ${remote?.kind ? `${remote.kind} ${remote.project}, read only, with the secret ${tokenNameOf(remote.kind)}` : 'none: a task is a file or text'}`,
    `autotests    ${ready ? `${tests.runner}, in ${tests.dir}` : tests ? `none yet: ${tests.runner} needs its command in the profile` : 'none'}`,
    `secrets      the environment, or ${SECRETS_FILE}, which .gitignore now lists`,
  ];
}
