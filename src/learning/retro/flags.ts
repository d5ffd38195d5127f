import { shownStatus } from '../../report/facts/findings.ts';
import { stateAt } from '../../session/fold.ts';
import { type Flag, type RoundNumbers, retroOf } from '../../session/learning.ts';
import { eventsOf, type SessionState } from '../../session/state.ts';
import { verdictsOf } from '../../session/verdicts.ts';
import { clip } from '../../support/text.ts';

// A flag costs the agent a command, so each of these is rare in a round that went well.

const OFTEN = 3;

/** Findings that readers have seen, and that were none. */
function falseFindings({ findings, round }: SessionState): string[] {
  return findings
    .filter((finding) => shownStatus(finding) === 'withdrawn' && finding.history.at(-1)?.round === round.number)
    .filter((finding) => finding.round < round.number)
    .map(({ id }) => `${id} was reported in an earlier round and is now withdrawn. What would have prevented it?`);
}

function misses(state: SessionState): string[] {
  const { round, rounds, findings } = state;
  if (!round.build.id || rounds.at(-2)?.build.id !== round.build.id) return [];
  const before = verdictsOf(stateAt(state, round.number - 1)).requirements;
  return findings
    .filter((finding) => finding.round === round.number && finding.status === 'open')
    .filter(({ requirement }) => before.some(({ id, verdict }) => id === requirement && verdict === 'pass'))
    .map(({ id, requirement }) => `${requirement} passed on this same build, and now has ${id}. Why was it missed?`);
}

/** Obstacles that the next round would meet again. A round that left a quirk or a lesson has dealt with them. */
function struggles(state: SessionState): string[] {
  const { lessons, quirks } = retroOf(state, state.round);
  if (lessons.length || quirks.length) return [];
  const blocked = eventsOf(state, 'scenario-ran', state.round).filter(({ data }) => data.outcome === 'blocked');
  const [worst] = [...new Set(blocked.map(({ data }) => data.scenario))]
    .map((id) => blocked.filter(({ data }) => data.scenario === id))
    .sort((one, other) => other.length - one.length);
  const last = worst?.at(-1)?.data;
  if (!worst || !last || worst.length < OFTEN) return [];
  return [
    `${last.scenario} was blocked ${worst.length} times (${clip(last.reason, 120)}). What should the next round know?`,
  ];
}

const strains = ({ agents }: RoundNumbers): string[] =>
  agents.flatMap(({ agent, compactions, refusals, retries }) => [
    ...(compactions ? [`${agent} ran out of context. What filled it?`] : []),
    ...(refusals >= OFTEN ? [`${agent} had ${refusals} calls denied. Which permission or habit is wrong?`] : []),
    ...(retries >= OFTEN ? [`${agent} repeated a failed call ${retries} times. What should it have done?`] : []),
  ]);

/** A flag that the round has raised before keeps its id. */
export function flagsOf(state: SessionState, numbers: RoundNumbers): Flag[] {
  const earlier = retroOf(state, state.round).flags.map(({ id, text }) => ({ id, text }));
  const texts = [
    ...falseFindings(state),
    ...misses(state),
    ...struggles(state),
    ...(earlier.length ? [] : strains(numbers)),
  ];
  const fresh = [...new Set(texts)].filter((text) => !earlier.some((flag) => flag.text === text));
  return [...earlier, ...fresh.map((text, at) => ({ id: `flag-${earlier.length + at + 1}`, text }))];
}
