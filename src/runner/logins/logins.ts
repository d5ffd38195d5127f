import { ANONYMOUS } from '../../scenario/definitions.ts';
import { needsPage } from '../../scenario/kinds.ts';
import type { Actor } from '../../scenario/scenario.ts';
import { namesIn } from '../../scenario/template.ts';
import type { Masker } from '../../secrets/masker.ts';
import { stringifyJson } from '../../support/json.ts';
import { isWrite } from '../address.ts';
import { splitRequest } from '../http/send.ts';
import { Blocked, blocked, stops } from '../report.ts';
import { type Login, NO_LOGIN, SHORTEST_TOKEN } from '../seat.ts';
import type { Stage, StageSetup } from '../stage.ts';
import { loginReport, wrongIdentity } from './identity.ts';
import { loginFile, readLogin } from './saved.ts';

/** Two scenarios share a login when they say the same of the actor, down to the variables that it uses. */
function keyOf(name: string, actor: Actor, { setup }: Stage): string {
  const written = stringifyJson(actor).replace(/"source":\{"file":"(?:[^"\\]|\\.)*","line":\d+/g, '');
  const used = namesIn(actor).map((variable) => setup.scope.vars[variable] ?? setup.scope.declared?.[variable]);
  return stringifyJson([name, setup.options.site.url, written, used]);
}

function hide({ state }: Login, masker: Masker): void {
  for (const { value, httpOnly } of state.cookies) if (httpOnly && value.length >= SHORTEST_TOKEN) masker.add(value);
}

const AUTHENTICATING = /^POST \S*(log[_-]?[io]n|sign[_-]?in|session|auth|token|sso|saml)/i;

/** Logging in is the one write that `writes: deny` lets through. An `api` step must look like it. */
function mayWrite({ login = [] }: Actor): boolean {
  return login.every(
    (step) => step.kind !== 'api' || !isWrite(splitRequest(step.subject).method) || AUTHENTICATING.test(step.subject),
  );
}

/** What a stage needs for an actor's login steps. */
export function loginSetup(name: string, { setup }: Stage): Partial<StageSetup> {
  const { options, actors, loggingIn = [] } = setup;
  const site = mayWrite(actors[name] ?? {}) ? { ...options.site, writes: 'allow' as const } : options.site;
  return { options: { ...options, site }, as: name, loggingIn: [...loggingIn, name], settings: {}, name: 'login' };
}

/** Runs an actor's login steps. */
export function logIn(name: string, actor: Actor, stage: Stage): Promise<Login> {
  return stage.aside(loginSetup(name, stage), async (side) => {
    const seat = side.sit(name, NO_LOGIN);
    const stopped = (await side.run(actor.login ?? [], 'login')).find(stops);
    // With no browser, an actor can still be itself in `api` steps.
    if (stopped?.blockedBy === 'no-browser' && actor.basic) return NO_LOGIN;
    if (stopped) throw new Blocked(loginReport(`${name} could not log in`, stopped));
    const before = stage.setup.scope.vars;
    const saved = Object.entries(side.setup.scope.vars).filter(([key, value]) => value !== before[key]);
    return { ...(await seat.whole()), vars: Object.fromEntries(saved) };
  });
}

export async function verified(name: string, login: Login, stage: Stage): Promise<Login> {
  hide(login, stage.setup.options.masker);
  const wrong = await wrongIdentity(name, login, stage);
  if (wrong) throw new Blocked(loginReport(`whoami does not confirm ${name}`, wrong));
  return login;
}

async function obtain(name: string, actor: Actor, stage: Stage): Promise<Login> {
  const saved = actor.login || actor.handover ? readLogin(loginFile(name, stage.setup.options)) : undefined;
  if (saved) {
    hide(saved, stage.setup.options.masker);
    const wrong = await wrongIdentity(name, saved, stage);
    if (!wrong) return saved;
    if (wrong.blockedBy) throw new Blocked(loginReport(`whoami does not confirm ${name}`, wrong));
  }
  if (actor.handover) {
    const state = saved ? `the saved login of ${name} has ended` : `${name} logs in by hand, and no login is saved`;
    throw new Blocked(blocked(`${state}; a person must run \`qa login ${name}\``, 'identity'));
  }
  return verified(name, actor.login ? await logIn(name, actor, stage) : NO_LOGIN, stage);
}

/** The logins of a run. Each is made once; one that failed is not tried again, lest the account be locked. */
export class Logins {
  private readonly made = new Map<string, Promise<Login>>();
  private readonly failed = new Set<string>();
  private readonly confirmable = new Set<string>();

  /** An actor's login, confirmed by its `whoami`. Throws `Blocked` where there is none to be had. */
  async of(name: string, stage: Stage): Promise<Login> {
    const actor = stage.setup.actors[name];
    if (!actor && name === ANONYMOUS) return NO_LOGIN;
    if (!actor) throw new Blocked(blocked(`there is no actor named ${name}`));
    if (stage.setup.loggingIn?.includes(name)) throw new Blocked(blocked(`the login of ${name} needs itself`));
    const key = keyOf(name, actor, stage);
    const known = this.made.get(key);
    if (!known) return this.make(key, name, actor, stage);

    const login = await known;
    // A `whoami` that needs a page is too slow to ask twice for each scenario; it is asked at the end of each.
    if (!actor.whoami || needsPage(actor.whoami) || !(await wrongIdentity(name, login, stage))) return login;
    const renewed = this.made.get(key);
    return renewed && renewed !== known ? renewed : this.make(key, name, actor, stage);
  }

  private make(key: string, name: string, actor: Actor, stage: Stage): Promise<Login> {
    const login = obtain(name, actor, stage);
    this.made.set(key, login);
    if (actor.whoami && !needsPage(actor.whoami)) this.confirmable.add(key);
    login.catch(() => this.failed.add(key));
    return login;
  }

  /** The next use of this actor logs in again. */
  forget(name: string): void {
    const start = `[${JSON.stringify(name)},`;
    for (const key of this.made.keys()) if (key.startsWith(start) && !this.failed.has(key)) this.made.delete(key);
  }

  /** For a new run: a failed login gets another try, and one that no `whoami` can confirm may have ended since. */
  forgetUnconfirmed(): void {
    for (const key of this.made.keys()) if (this.failed.has(key) || !this.confirmable.has(key)) this.made.delete(key);
    this.failed.clear();
  }
}
