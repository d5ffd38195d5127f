import * as z from 'zod';
import { loadProject } from '../../profile/load.ts';
import { runOptionsFor } from '../../runner/configure.ts';
import { handOver } from '../../runner/logins/hand-over.ts';
import { logIn, verified } from '../../runner/logins/logins.ts';
import { forgetLogin, loginFile, saveLogin } from '../../runner/logins/saved.ts';
import { blockedReport } from '../../runner/perform.ts';
import type { Login } from '../../runner/seat.ts';
import { Stage } from '../../runner/stage.ts';
import { parseDuration } from '../../scenario/duration.ts';
import { loadScenarios } from '../../scenario/load.ts';
import type { Actor } from '../../scenario/scenario.ts';
import { scopeFor } from '../../scenario/variables.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import { type Context, command } from '../command.ts';
import { knownActor, siteFlags } from './site.ts';

async function personIsDone(): Promise<void> {
  const { confirm } = await import('@clack/prompts');
  if ((await confirm({ message: 'Have you logged in?' })) === true) return;
  throw new QaError('cancelled', 'The login was called off.', 'Nothing was saved.');
}

function loggedIn(name: string, actor: Actor, stage: Stage, wait: number, context: Context): Promise<Login> {
  if (!actor.handover) return logIn(name, actor, stage);
  context.progress(`Log in as ${name} in the browser window that opens now.`);
  return handOver(name, stage, wait, personIsDone);
}

function checkActor(name: string, actors: Record<string, Actor>, interactive: boolean): Actor {
  const actor = knownActor(name, actors, 'For an actor of a scenario file, add --file FILE.');
  if (!actor.login && !actor.handover) {
    throw new QaError('bad-call', `${name} has no login and no handover.`, 'Give the actor one of them.');
  }
  if (actor.handover && !actor.whoami && !interactive) {
    const message = `${name} has no whoami, so only a person at a terminal can say when the login is done.`;
    throw new QaError('bad-call', message, `Give ${name} a whoami, or run this in a terminal.`);
  }
  return actor;
}

export default command({
  name: 'login',
  description: 'Logs an actor in, by hand where it must be, and saves the login for later runs',
  help: "The login is kept in the user's own folder, never in the project.",
  effect: 'act',
  positionals: ['actor'],
  input: z.object({
    actor: z.string().describe('An actor of the profile'),
    file: z.string().optional().describe('A scenario file that uses the actor'),
    ...siteFlags,
    wait: z.string().default('5m').describe('How long to wait for the person (5m)'),
    forget: z.boolean().optional().describe('Delete the saved login'),
  }),
  async run(input, context) {
    const { actor: name, file } = input;
    const project = loadProject(context);
    const { root, definitions } = project;
    const options = runOptionsFor(project, input, context);
    const saved = loginFile(name, options);
    if (input.forget) {
      const forgotten = forgetLogin(saved);
      return { text: `${forgotten ? 'Deleted the' : 'There was no'} saved login of ${name}.`, json: { forgotten } };
    }
    const scenarios = file ? loadScenarios([file], { cwd: context.cwd, root, definitions }) : [];
    const { actors, vars } = scenarios.find((scenario) => name in scenario.actors) ?? definitions;
    const actor = checkActor(name, actors, context.interactive);
    const wait = parseDuration(input.wait);
    const stage = new Stage({ options, actors, scope: scopeFor(vars, options.secrets), name: 'login' });
    const login = await loggedIn(name, actor, stage, wait, context)
      // In a fresh context, as later runs will use it.
      .then((made) => verified(name, made, stage))
      .catch((error: unknown) => {
        const { reason, detail } = blockedReport(error, stage);
        const next = `Nothing was saved. Mend it, and repeat \`qa login ${name}\`.`;
        throw new QaError('no-login', [reason, detail].filter(Boolean).join('\n'), next, EXIT.unsettled);
      });
    saveLogin(saved, login);
    const caveat = actor.whoami ? '' : '\nIt has no whoami, so nothing will notice when this login ends.';
    return { text: `Saved the login of ${name} for ${options.site.url}.${caveat}`, json: { actor: name, file: saved } };
  },
});
