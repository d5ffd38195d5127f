import { ensureApplication, stopApplication } from '../../../pipeline/open/application.ts';
import { chooseEnvironment, type Environment } from '../../../profile/environment.ts';
import type { Project } from '../../../profile/project.ts';
import { findBrowser } from '../../../runner/browser/find.ts';
import { runOptionsFor } from '../../../runner/configure.ts';
import { probe } from '../../../runner/http/probe.ts';
import type { RunOptions } from '../../../runner/options.ts';
import { runScenarios } from '../../../runner/run.ts';
import { checkActors } from '../../../runner/whoami.ts';
import { parseScenarios } from '../../../scenario/load.ts';
import type { Context } from '../../command.ts';
import { type Check, check } from './check.ts';

interface Flags {
  baseUrl?: string;
  environment?: string;
}

/** Any answer will do: this tries the browser, not the application's first page. */
const FIRST_PAGE = `scenarios:
  - id: browser
    steps:
      - { open: /, status: [200, 401, 403, 404] }
      - { eval: document.readyState, is: { not: loading } }
`;

async function buildCheck(environment: Environment): Promise<Check[]> {
  if (!environment.build) return [];
  const reply = await probe(environment, environment.build, 30_000);
  const said = (state: Check['state'], answer: string): Check[] => [
    check('build', state, `${environment.build}: ${answer}`),
  ];
  if ('error' in reply) return said('failed', reply.error);
  if (reply.movedTo) return said('failed', `is redirected to ${reply.movedTo}. Name a request that needs no login.`);
  return said(reply.status < 300 ? 'ok' : 'failed', `answers ${reply.status}`);
}

async function browserCheck({ profile, definitions }: Project, { env }: Context, options?: RunOptions): Promise<Check> {
  const { browser } = profile;
  if (browser === 'none') return check('browser', 'none', 'UI requirements are not covered');
  if (options) {
    const [result] = await runScenarios(parseScenarios(FIRST_PAGE, { file: 'doctor', definitions }), options);
    if (result?.outcome === 'pass') return check('browser', 'ok', 'opened the first page');
    return check('browser', 'failed', result?.reason ?? 'it did not start');
  }
  const { path, cdp, server } = browser === 'auto' ? { path: undefined, cdp: undefined, server: undefined } : browser;
  if (cdp || server || findBrowser(path, env)) return check('browser', 'unverified', 'there is no page to open');
  return check('browser', 'failed', 'none was found. Run `npx playwright-core install chromium-headless-shell`.');
}

async function actorChecks({ definitions }: Project, options?: RunOptions): Promise<Check[]> {
  const actors = Object.entries(definitions.actors);
  const alone = Object.fromEntries(actors.filter(([, { handover }]) => !handover));
  const results = options ? await checkActors(alone, options) : [];
  return actors.map(([name, { handover, whoami }]) => {
    const result = results.find(({ actor }) => actor === name);
    const said = (state: Check['state'], detail: string): Check => check(`actor ${name}`, state, detail);
    if (!result) return said('unverified', handover ? 'a person signs in' : 'there is no application to sign in to');
    if (result.outcome !== 'pass') return said('failed', result.reason);
    return whoami ? said('ok', 'signed in') : said('unverified', 'it has no whoami to show who is signed in');
  });
}

/** The chosen environment, started if need be, with the browser and the logins in it. The others are only named. */
export async function applicationChecks(project: Project, flags: Flags, context: Context): Promise<Check[]> {
  const { environments } = project.profile;
  const inIt = async (options?: RunOptions): Promise<Check[]> => [
    await browserCheck(project, context, options),
    ...(await actorChecks(project, options)),
  ];
  if (environments === 'none' && !flags.baseUrl && !flags.environment) {
    return [check('environments', 'none', 'each round needs --base-url'), ...(await inIt())];
  }
  const chosen = chooseEnvironment(project, flags);
  const others = Object.keys(environments === 'none' ? {} : environments)
    .filter((name) => name !== chosen.name)
    .map((name) => check(`environment ${name}`, 'unverified', `\`qa doctor --environment ${name}\` tries it`));
  const name = `environment ${chosen.name ?? ''}`.trim();
  const { reachable, started, problem = '' } = await ensureApplication(project, chosen, context);
  if (!reachable) return [check(name, 'failed', problem), ...others, ...(await inIt())];
  try {
    return [
      check(name, 'ok', `${chosen.url} answers${started ? ', once started' : ''}`),
      ...(chosen.start && !started ? [check('start', 'unverified', 'the application was running already')] : []),
      ...(await buildCheck(chosen)),
      ...others,
      ...(await inIt(runOptionsFor(project, flags, context))),
    ];
  } finally {
    if (started) await stopApplication(context.host, chosen.url);
  }
}
