import type { StepKind } from '../../scenario/step.ts';
import type { CommandGroup } from '../command.ts';

/** `check` and `run` are other commands, so that step is `qa tick` here; `run` steps go through `qa do`. */
const STEPS: Partial<Record<StepKind, string>> = {
  open: 'Opens a path of the application',
  click: 'Clicks a target, and prints what that caused',
  fill: 'Fills a field, and reads its value back',
  see: 'Checks that a target is shown, and its text, value or state',
  api: 'Sends a request, and checks and prints the reply',
  select: 'Chooses an option',
  check: 'Ticks a checkbox or a radio button (the step `check`)',
  uncheck: 'Clears a checkbox',
  press: 'Presses a key',
  type: 'Types key by key',
  hover: 'Moves the pointer over a target',
  dblclick: 'Double-clicks a target',
  drag: 'Drags one target onto another',
  scroll: 'Scrolls to a target',
  upload: 'Gives a file to a file field',
  reload: 'Reloads the page',
  back: 'Goes back one page',
  tab: 'Turns to the popup or to its opener',
  offline: 'Cuts the network off (true) or restores it (false)',
  stub: "Answers a request in the application's place",
  clock: "Sets or advances the page's clock",
  absent: 'Checks that a target is not shown',
  missing: 'Records that a required feature is nowhere to be found',
  url: "Checks the page's address",
  eval: 'Evaluates an expression in the page',
  logs: "Reads the server's log lines for these steps",
  a11y: 'Checks the page with axe-core',
  looks: 'Compares a target with its approved picture',
  judge: 'Takes a picture for a claim that only an eye can settle',
};

const stepCommands = Object.entries(STEPS).map(([kind, description]) => {
  const name = kind === 'check' ? 'tick' : kind;
  return [
    name,
    async () => ({ default: (await import('./step-command.ts')).stepCommand(name, kind as StepKind, description) }),
  ];
});

export const liveCommands: CommandGroup = {
  look: () => import('./look.ts'),
  shot: () => import('./shot.ts'),
  keep: () => import('./keep.ts'),
  ...Object.fromEntries(stepCommands),
};
