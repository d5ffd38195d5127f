import type { Definitions } from './scenario.ts';

export const NO_DEFINITIONS: Definitions = { actors: {}, fixtures: {}, flows: {}, targets: {}, vars: {} };

/** The actor who is not logged in. It needs no definition. */
export const ANONYMOUS = 'anonymous';
