import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import * as z from 'zod';
import { runGate } from '../../pipeline/gate/gate.ts';
import { SKIP_REASONS } from '../../pipeline/gate/records.ts';
import { exitOfGate, gateJson, gateText, jobSummary } from '../../pipeline/gate/result.ts';
import { QaError } from '../../support/errors.ts';
import { command } from '../command.ts';
import { obstacle } from '../replay/outputs.ts';
import { opening } from '../round/flags.ts';

const words = z.string().trim().min(1);

export default command({
  name: 'gate',
  description: "The merge gate: a task's verdict on the current build, as an exit code",
  help: 'Exit 0: merge. 1: failed, or the diff was rejected. 3: not settled, such as no round or another build.',
  effect: 'act',
  input: z.object({
    task: opening.task,
    baseUrl: opening.baseUrl,
    environment: opening.environment,
    session: opening.session,
    build: opening.build,
    replay: z.boolean().default(false).describe('Replay the recorded scenarios first, as a new round'),
    skip: z.enum(SKIP_REASONS).optional().describe('Record why this code needs no QA'),
    accept: words.optional().describe('Record why an inconclusive round is accepted; the result is qa_unverified'),
    review: z.enum(['approve', 'reject']).optional().describe('Record a diff review'),
    by: words.optional().describe('Who accepts, reviews or skips'),
    note: words.optional().describe('Words to keep with a review or a skip'),
    requireReview: z.boolean().default(false).describe('As `gate.review: required` in the profile'),
    base: words.optional().describe('The branch that the change is merged into'),
    author: z.array(words).default([]).describe('Authors of the change that git does not name'),
    summary: words.optional().describe('Append a Markdown summary to this file. Default: $GITHUB_STEP_SUMMARY'),
  }),
  positionals: ['task'],
  async run(input, context) {
    const summary = input.summary ?? context.env.GITHUB_STEP_SUMMARY;
    const cause = summary && obstacle(resolve(context.cwd, summary), false);
    if (cause)
      throw new QaError('bad-call', `The summary cannot be written: ${cause}.`, 'Give --summary another path.');
    const result = await runGate(context, input);
    if (summary) {
      const path = resolve(context.cwd, summary);
      mkdirSync(dirname(path), { recursive: true });
      appendFileSync(path, jobSummary(result));
    }
    return { exit: exitOfGate(result), text: gateText(result), json: gateJson(result) };
  },
});
