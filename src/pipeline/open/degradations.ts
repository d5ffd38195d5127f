import type { Profile } from '../../profile/schema.ts';
import type { Capability } from '../../session/events.ts';

const CAPABILITIES: Capability[] = [
  'tracker',
  'tms',
  'cases',
  'environments',
  'logs',
  'autotests',
  'browser',
  'secrets',
  'knowledge',
  'engine-clone',
];

export const degradationsOf = (profile: Profile): Capability[] => CAPABILITIES.filter((key) => profile[key] === 'none');
