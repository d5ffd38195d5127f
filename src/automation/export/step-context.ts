import { parseDuration } from '../../scenario/duration.ts';
import type { Step } from '../../scenario/step.ts';
import type { Values } from './values.ts';

/** What writing one step needs from the test around it. */
export interface StepContext {
  /** The variable of the step's actor. */
  actor: string;
  values: Values;
  /** Code for the object in which the step saves values. */
  memory: string;
  /** The variable of another actor, who is signed in before the step. */
  actorNamed(name: string): string;
  /** A name for a local variable that nothing else has. */
  local(name: string): string;
  /** Code for the path of a file that the step names, copied beside the spec. */
  file(name: string, step: Step): string;
}

export const milliseconds = (duration: string | undefined, { values }: StepContext): string | undefined =>
  duration === undefined ? undefined : String(parseDuration(values.fixed(duration)));
