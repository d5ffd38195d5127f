import { fold } from '../../src/session/fold.ts';

// Journal events with only what the fold and the verdicts read.

export const event = (type, data) => ({ type, data });
export const opened = () => event('round-opened', { task: { title: 'Task' }, agent: 'chat', build: {} });
export const required = (id, channel) => event('requirement', { id, quote: id, by: 'code', channel });
export const recorded = (id, covers) => event('scenario-recorded', { scenario: { id, covers: [covers] }, file: id });

export const ran = (scenario, outcome, { kind = 'api', blockedBy = undefined, by = 'replay' } = {}) =>
  event('scenario-ran', {
    scenario,
    outcome,
    by,
    reason: '',
    attempts: { failed: Number(outcome === 'fail'), of: 1 },
    results: [
      {
        outcome,
        blockedBy,
        steps: [{ phase: 'steps', kind, outcome, reason: '', checks: [], observations: [], source: {} }],
      },
    ],
  });

export const finding = (key, { requirement = 'A', priority = 'Major', scenarios = [] } = {}) =>
  event('finding-opened', {
    key,
    id: key,
    requirement,
    wording: { title: key, priority },
    wordedBy: 'agent',
    scenarios,
    explored: [],
  });

export function stamped(events) {
  let round = 100;
  return events.map((one, index) => {
    if (one.type === 'round-opened') round++;
    return {
      ...one,
      v: 1,
      round: String(round),
      at: new Date(index * 1000).toISOString(),
      writer: `w${index % 3}`,
      seq: index + 1,
    };
  });
}

export const stateOf = (events) => fold('session', stamped(events));
