// A trap is a page, the steps to run on it after it is opened, and the right outcome. In a step, SOON marks the wait
// that runs out where the trap catches something: it is short there, and long in the working twin.

const trap = (id, html, steps, outcome, reason, { wait, frames = {}, keys = {} }) => ({
  id,
  html,
  frames,
  keys,
  outcome,
  reason,
  steps: [`open: "/${id}?u={{uid}}"`, ...steps].map((step) => step.replace('SOON', `within: ${wait}`)),
});

/** Steps that must pass. `more` takes the scenario's other `keys`, and the pages of its `frames`. */
export const works = (id, html, steps, more = {}) => [trap(id, html, steps, 'pass', '', { ...more, wait: '60s' })];

/** Steps that must not pass. `reason` is part of what the runner says. */
export const caught = (id, html, steps, [outcome, reason], more = {}) => [
  trap(id, html, steps, outcome, reason, { ...more, wait: '200ms' }),
];

/** The same steps on a broken page, and on its working twin. `page` and `more` are told which one to make. */
export const twins = (id, page, steps, verdict, more = (_) => ({})) => [
  ...caught(id, page(false), steps, verdict, more(false)),
  ...works(`${id}-twin`, page(true), steps, more(true)),
];
