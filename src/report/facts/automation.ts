import { autotestsOf } from '../../session/automation.ts';
import { eventsOf, type SessionState } from '../../session/state.ts';
import type { Captions } from '../captions.ts';
import { capitalised, sentence, unique } from './wording.ts';

export interface AutotestFacts {
  file: string;
  covers: string;
  status: string;
  cost: string;
}

/** Each autotest of the session, as its last run left it. */
export const autotestFacts = (state: SessionState, c: Captions): AutotestFacts[] =>
  autotestsOf(state).map(({ file, covers, how, status, reason, breaks, ms }) => {
    const missed = breaks.filter(({ result }) => result === 'missed');
    const told = [
      capitalised(c(`automation.${how}`)),
      status === 'proven' || status === 'red' ? c(`automation.${status}`) : c('automation.unproven', { reason }),
      ...missed.map(({ request, value }) =>
        c('automation.missed', { request: value ? `${request} (${value})` : request }),
      ),
    ];
    const cost = c('automation.seconds', { seconds: (ms / 1000).toFixed(1) });
    return { file, covers: covers.join(', '), status: unique(told).map(sentence).join(' '), cost };
  });

/** Why something, or everything, has no autotest. */
export function unautomated(state: SessionState, c: Captions): string[] {
  const skipped = eventsOf(state, 'automation-skipped', state.round).map(({ data: { reason, covers } }) =>
    sentence(c('automation.skipped', { reason: covers ? `${covers.join(', ')}: ${reason}` : reason })),
  );
  if (autotestsOf(state).length) return unique(skipped);
  if (state.round.degradations.includes('autotests')) return [c('automation.none')];
  return skipped.length ? unique(skipped) : [c('automation.nothing')];
}

/** What the engineer of the fix loop said, and how the loop ended. */
export const fixLoopOf = (state: SessionState, c: Captions): string[] =>
  state.rounds.flatMap((round) => [
    ...eventsOf(state, 'fix-claimed', round).map(({ data: { answer, findings, text } }) =>
      c(`fix.${answer}`, { round: round.number, ids: findings.join(', '), text }),
    ),
    ...eventsOf(state, 'fix-ended', round).map(({ data }) =>
      c('fix.ended', { round: round.number, text: data.reason }),
    ),
  ]);
