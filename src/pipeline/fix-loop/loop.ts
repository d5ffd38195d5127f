import type { Events } from '../../session/events.ts';
import { eventsOf, type SessionState } from '../../session/state.ts';
import { withWaivers } from '../gate/waivers.ts';
import { type Outsider, runCommand } from '../outsider.ts';
import type { Turn } from '../part.ts';
import { engineerTurn } from './engineer.ts';
import { failingOf, unchangedAmong } from './failures.ts';

const MOST_PASSES = 3;

type Ending = Events['fix-ended'];

export interface Loop {
  engineer: Outsider;
  context?: string;
  /** Runs the recorded scenarios as the next round. */
  replay(): Promise<unknown>;
}

/** The passes of this loop so far. One that was killed, or stopped for a question, goes on counting. */
export function passesUsed(state: SessionState): number {
  const ended = eventsOf(state, 'fix-ended').findLast(({ data }) => data.ending !== 'needs-context');
  return eventsOf(state, 'fix-claimed').filter(({ at, data }) => data.answer === 'fixed' && at > (ended?.at ?? ''))
    .length;
}

function withNothingRed(state: SessionState): Ending {
  const { verdict } = withWaivers(state);
  if (verdict === 'pass') return { ending: 'fixed', reason: `Round ${state.round.number} passes.` };
  return {
    ending: 'unsettled',
    reason: `No scenario is left to fix, and yet round ${state.round.number} is ${verdict}.`,
  };
}

/** Hands the failures of the last round to the engineer and replays, until one of the endings is reached. */
export async function fixLoop(turn: Turn, { engineer, context, replay }: Loop): Promise<Ending> {
  const { project, caller, session } = turn;
  for (let asked = false; ; ) {
    const { requirements } = session.state;
    const failing = failingOf(session.state);
    const pass = passesUsed(session.state) + 1;
    const ids = failing.map(({ finding }) => finding.id).join(', ');
    if (failing.length === 0) return withNothingRed(session.state);
    if (pass > MOST_PASSES)
      return { ending: 'out-of-passes', reason: `After ${MOST_PASSES} passes, still failing: ${ids}.` };

    caller.progress(`Pass ${pass}: ${ids} to the engineer`);
    const { answer, text, findings, edited } = await engineerTurn(turn, engineer, {
      failing,
      pass,
      whole: asked,
      context,
    });
    if (edited) return { ending: 'expectations-edited', reason: edited };
    if (answer === 'blocked') return { ending: 'blocked', reason: `The engineer is blocked: ${text}` };
    if (answer === 'need-context' && asked) return { ending: 'needs-context', reason: `The engineer asks: ${text}` };
    asked = answer === 'need-context';
    if (asked) continue;

    const { deploy } = project.profile.gate;
    const { failure } = deploy ? await runCommand(project, caller, deploy) : {};
    if (failure) return { ending: 'unsettled', reason: `The fix was not deployed: ${failure}` };
    await replay();
    const { state } = session;
    if (JSON.stringify(state.requirements) !== JSON.stringify(requirements)) {
      return { ending: 'expectations-edited', reason: "The task's requirements changed while the engineer worked." };
    }
    const same = unchangedAmong(
      failing.filter(({ finding }) => findings.includes(finding.id)),
      failingOf(state),
    );
    if (same.length > 0) return { ending: 'unchanged', reason: `Unchanged after a claimed fix: ${same.join(', ')}.` };
  }
}
