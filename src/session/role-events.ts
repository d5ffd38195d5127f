import type { End } from '../harness/launch.ts';
import type { Events, Role } from './events.ts';

declare module './events.ts' {
  interface Events {
    /** A role's process ended. `unfinished` is one that ended by itself and left its work undone. */
    'role-ended': {
      holder: Role;
      harness: string;
      end: End | 'unfinished';
      /** Empty when it is done. */
      cause: string;
      /** How many events it recorded. */
      recorded: number;
      ms: number;
      tokens: number;
      usd?: number;
    };
  }
}

export type RoleEnding = Events['role-ended'];
