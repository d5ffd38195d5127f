import type { Quirk } from '../model/quirk.ts';
import type { Definitions } from '../scenario/scenario.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Profile } from './schema.ts';

/** A project as the engine knows it. With no profile file, `profile` holds the defaults. */
export interface Project {
  root: string;
  hasProfile: boolean;
  profile: Profile;
  /** `profile` has those of the kinds `server` and `port` applied. */
  quirks: Quirk[];
  definitions: Definitions;
  secrets: Secrets;
  /** What to say first, such as what a newer contract brings. */
  notices: string[];
}
