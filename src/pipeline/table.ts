import { ROLES, type Role } from '../session/events.ts';

/** Where a round can stand, in order. It stands at the first stage that has a gap. */
export const STAGES = ['task', 'plan', 'design', 'run', 'automate', 'report', 'retro', 'open'] as const;
export type Stage = (typeof STAGES)[number];

export interface Transition {
  from: readonly Stage[];
  /** Where it leads once its stage has no gap. */
  to?: Stage;
  /** Who may make it. With none, only the tool does. */
  roles: Role[];
  /** How a refusal and the diagram name it. */
  does: string;
}

const UNTIL_DELIVERY: Stage[] = ['task', 'plan', 'design', 'run', 'automate', 'report'];
const EVERYONE: Role[] = [...ROLES];

/** Every journal event names one of these. */
export const TRANSITIONS = {
  start: { from: ['open'], to: 'task', roles: ['manager'], does: 'open a round' },
  require: { from: UNTIL_DELIVERY, to: 'plan', roles: ['manager', 'qa-analyst'], does: 'settle the requirements' },
  plan: { from: UNTIL_DELIVERY.slice(1), to: 'design', roles: ['manager'], does: 'plan' },
  design: { from: UNTIL_DELIVERY.slice(2), to: 'run', roles: ['qa-analyst'], does: 'write cases' },
  execute: { from: ['run', 'automate', 'report'], to: 'automate', roles: ['qa-manual'], does: 'run scenarios' },
  automate: { from: ['automate', 'report', 'retro', 'open'], to: 'report', roles: ['qa-automator'], does: 'automate' },
  deliver: { from: ['report'], to: 'retro', roles: [], does: 'render, check and deliver' },
  'wrap-up': { from: ['retro'], to: 'open', roles: [], does: 'wrap up' },
  object: { from: ['retro', 'open'], to: 'run', roles: ['manager'], does: 'record an objection' },
  explore: { from: STAGES, roles: ['qa-manual', 'qa-automator'], does: 'take live steps' },
  account: { from: UNTIL_DELIVERY, roles: ['manager', 'qa-manual'], does: 'account for the run' },
  decide: { from: STAGES, roles: ['manager', 'qa-manual'], does: 'word or settle findings' },
  review: { from: UNTIL_DELIVERY.slice(1), roles: ['manager', 'reviewer'], does: 'review' },
  submit: { from: STAGES, roles: EVERYONE, does: 'submit' },
  lease: { from: STAGES, roles: ['manager'], does: 'brief a role' },
  renumber: { from: STAGES, roles: [], does: 'renumber a finding after a merge' },
} satisfies Record<string, Transition>;

export type TransitionName = keyof typeof TRANSITIONS;
