import * as z from 'zod';
import { loadProject } from '../../profile/load.ts';
import { EXIT } from '../../support/errors.ts';
import { oneLine, plural } from '../../support/text.ts';
import { command } from '../command.ts';
import { applicationChecks } from './doctor/application.ts';
import type { Check } from './doctor/check.ts';
import { contractCheck, engineChecks, installChecks } from './doctor/engine.ts';
import { secretChecks } from './doctor/secrets.ts';
import { serviceChecks } from './doctor/services.ts';

function closing(checks: Check[], flag: string): string {
  const count = (wanted: Check['state']): number => checks.filter(({ state }) => state === wanted).length;
  if (count('failed') > 0)
    return `${plural(count('failed'), 'check')} failed. Put that right, then run \`qa doctor\` again.`;
  const unverified = count('unverified') > 0 ? `, with ${count('unverified')} unverified` : '';
  return `Ready${unverified}. Next, type /qa TASK in your agent, or run \`qa start TASK${flag}\`.`;
}

export default command({
  name: 'doctor',
  description: 'Try each capability of the profile live, and say what works',
  help: 'It starts the application if need be, signs each actor in and reads from each service. It posts nothing.',
  effect: 'act',
  input: z.object({
    fix: z.boolean().default(false).describe('Have git ignore the secrets file, and upgrade an older profile'),
    baseUrl: z.string().optional().describe('The address to try'),
    environment: z.string().optional().describe("Which of the profile's environments to try"),
  }),
  async run({ fix, ...flags }, context) {
    const project = loadProject(context);
    // These come first, since a flag that is wrong is refused there, before anything is changed.
    const application = await applicationChecks(project, flags, context);
    const checks = [
      contractCheck(project, fix),
      ...application,
      ...(await secretChecks(project, fix, context)),
      ...(await serviceChecks(project, context)),
      ...engineChecks(project),
      ...(await installChecks(project.root, context.env)),
    ].map((one) => ({ ...one, detail: oneLine(context.masker.text(one.detail)) }));
    const width = Math.max(...checks.map(({ name }) => name.length));
    const lines = checks.map(({ name, state, detail }) => `${state.padEnd(10)}  ${name.padEnd(width)}  ${detail}`);
    const next = closing(checks, project.profile.environments === 'none' ? ' --base-url URL' : '');
    const exit = checks.some(({ state }) => state === 'failed') ? EXIT.failed : EXIT.done;
    return { exit, text: [...lines, '', next].join('\n'), json: { checks, next } };
  },
});
