import { agent } from './agent.ts';
import { watchEffects } from './effects.ts';
import { watchPresses } from './guard.ts';
import { watchMutations } from './mutations.ts';
import { AGENT } from './protocol.ts';
import { watchRequests } from './requests.ts';
import { watchScrolling } from './scrolling.ts';
import { watchTimers } from './timers.ts';
import { watchValidation } from './validation.ts';
import { watchNavigation } from './work.ts';

// Runs in every document before the page's own scripts.

const key = Symbol.for(AGENT);

if (!(key in window)) {
  Object.defineProperty(window, key, { value: agent });
  watchPresses();
  watchTimers();
  watchRequests();
  watchMutations();
  watchEffects();
  watchScrolling();
  watchNavigation();
  watchValidation();
}
