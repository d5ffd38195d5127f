import * as z from 'zod';
import { MODES } from '../../session/events.ts';

/** What says whose round a command is about. */
export const naming = {
  lease: z.string().optional().describe('Your lease, if several are in use; or set QA_LEASE'),
  session: z.string().optional().describe('The session, by its folder in .qa/sessions'),
};

/** What opens a round. */
export const opening = {
  task: z.string().describe('A tracker URL or key, a file, or text'),
  baseUrl: z.string().optional().describe('The address of the application; with it no profile is needed'),
  environment: z.string().optional().describe('One of the environments of the profile'),
  build: z.string().min(1).optional().describe('Names the build under test, in place of its fingerprint'),
  session: z.string().optional().describe('Continues this session, for a task that was moved or reworded'),
  mode: z.enum(MODES).optional().describe('What the round does'),
  scenarios: z.array(z.string()).optional().describe('Scenario files to run beside the recorded ones'),
  preflight: z.boolean().optional().describe('Stops before execution, with ready, caveats or blocked'),
};
