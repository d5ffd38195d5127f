import { setTimeout as delay } from 'node:timers/promises';
import type { Step } from '../../scenario/step.ts';
import { Blocked, blocked, stops } from '../report.ts';
import { type Login, NO_LOGIN } from '../seat.ts';
import type { Stage } from '../stage.ts';
import { loginReport } from './identity.ts';
import { loginSetup } from './logins.ts';

const ASK_EVERY = 500;

/** Asks `whoami` until it holds. It reads the window as it is, and never steers it away from the person. */
async function recognised(whoami: Step, name: string, side: Stage, waitMs: number): Promise<void> {
  const { signal } = side.setup.options;
  for (const end = Date.now() + waitMs; !signal?.aborted; await delay(ASK_EVERY)) {
    const result = await side.step(whoami, 'login', 1);
    if (result.outcome === 'pass') return;
    const hopeless = result.blockedBy === 'browser-lost' || result.blockedBy === 'secret';
    if (hopeless || Date.now() > end) throw new Blocked(loginReport(`nobody logged in as ${name}`, result));
  }
  throw new Blocked(blocked('interrupted'));
}

/**
 * Opens a window for a person to log in, after the actor's own `login` steps if it has any. It is over when `whoami`
 * holds or, for an actor with none, when `finished` resolves.
 */
export function handOver(name: string, stage: Stage, waitMs: number, finished: () => Promise<void>): Promise<Login> {
  const { login = [], handover = '/', whoami } = stage.setup.actors[name] ?? {};
  return stage.aside({ ...loginSetup(name, stage), visible: true }, async (side) => {
    const seat = side.sit(name, NO_LOGIN);
    const source = { file: 'actors', line: 0, text: `handover: ${handover}` };
    const opening: Step[] = login.length > 0 ? login : [{ kind: 'open', subject: handover, source }];
    const stopped = (await side.run(opening, 'login')).find(stops);
    if (stopped) throw new Blocked(loginReport(`the login page of ${name} could not be reached`, stopped));
    await (whoami ? recognised(whoami, name, side, waitMs) : finished());
    return seat.whole();
  });
}
