import * as z from 'zod';
import { loadProject } from '../../profile/load.ts';
import type { Project } from '../../profile/project.ts';
import { pathOf } from '../../runner/address.ts';
import { runOptionsFor } from '../../runner/configure.ts';
import { exitOf } from '../../runner/print/results.ts';
import { printSmoke } from '../../runner/print/smoke.ts';
import { smoke } from '../../runner/smoke/smoke.ts';
import { Stage } from '../../runner/stage.ts';
import { scopeFor } from '../../scenario/variables.ts';
import { QaError } from '../../support/errors.ts';
import { command } from '../command.ts';
import { browserServerFlag, knownActor } from './site.ts';

/** The profile's environment that the page lies in; for any other page, its whole origin. */
function siteFlagsFor(url: URL, { profile: { environments } }: Project): { environment?: string; baseUrl?: string } {
  const named = environments === 'none' ? [] : Object.entries(environments);
  const [environment] = named.find(([, own]) => `${url.href}/`.startsWith(own.url.replace(/\/*$/, '/'))) ?? [];
  return environment ? { environment } : { baseUrl: url.origin };
}

export default command({
  name: 'smoke',
  description: 'Visits the main pages without writing, and reports errors, broken requests and accessibility',
  help: 'Exit 1 if a page does not open, throws, logs an error or has a broken request.',
  effect: 'act',
  positionals: ['url'],
  input: z.object({
    url: z.string().describe('The page to start from'),
    pages: z.number().int().min(1).max(1000).default(15).describe('How many pages to visit at most (15)'),
    as: z.string().optional().describe('An actor of the profile to log in as'),
    strict: z.boolean().optional().describe('An accessibility violation fails its page too'),
    browserServer: browserServerFlag,
  }),
  async run({ url: given, as, browserServer, ...limits }, context) {
    if (!/^https?:\/\//i.test(given) || !URL.canParse(given)) {
      throw new QaError(
        'bad-call',
        `${given} is not an http or https address.`,
        'Write it like http://localhost:3000.',
      );
    }
    const url = new URL(given);
    const project = loadProject(context);
    const { actors, vars } = project.definitions;
    if (as) knownActor(as, actors);
    const usual = runOptionsFor(project, { ...siteFlagsFor(url, project), browserServer }, context);
    const options = { ...usual, site: { ...usual.site, writes: 'deny' as const } };
    const stage = new Stage({
      options,
      actors,
      as,
      scope: scopeFor(vars, options.secrets),
      name: 'smoke',
      timeout: '20s',
    });
    const start = `${pathOf(options.site, url)}${url.hash}`;
    const report = await smoke({ start, ...limits }, stage).finally(() => stage.close());
    return { exit: exitOf(report.pages), text: printSmoke(report), json: report };
  },
});
