import * as z from 'zod';
import type { Actor } from '../../scenario/scenario.ts';
import { suggestion } from '../../scenario/spelling.ts';
import { QaError } from '../../support/errors.ts';

/** The flags that say which application a command reaches. */
export const siteFlags = {
  baseUrl: z.string().optional().describe("The application's address, in place of the profile's"),
  environment: z.string().optional().describe('An environment of the profile'),
};

export const browserServerFlag = z.string().optional().describe('The ws:// address of a Playwright browser server');

export function knownActor(name: string, actors: Record<string, Actor>, hint = 'Define it under actors.'): Actor {
  if (Object.hasOwn(actors, name)) return actors[name] as Actor;
  throw new QaError('bad-call', `There is no actor named ${name}.`, suggestion(name, Object.keys(actors), hint));
}
