import * as z from 'zod';
import { HARNESSES, type HarnessName } from '../../harness/harness.ts';
import { type End, type Limits, missingHarness } from '../../harness/launch.ts';
import { LAUNCHERS } from '../../harness/launchers.ts';
import { resultLines } from '../../pipeline/advance.ts';
import { type Opening, openRound } from '../../pipeline/open-round.ts';
import { exitOfRound, roundJson } from '../../pipeline/outcome.ts';
import { driveRound, type Stop } from '../../pipeline/unattended/drive.ts';
import { EXIT, QaError } from '../../support/errors.ts';
import type { Context, Reply } from '../command.ts';

const MINUTES = 60;

export const agentFlags = {
  agent: z
    .enum([...HARNESSES, 'none'])
    .default('none')
    .describe('The harness that plays the roles'),
  model: z.string().min(1).optional().describe("The harness's name for a model, in place of its default"),
  maxMinutes: z.number().positive().optional().describe(`Stops the agents after this long; ${MINUTES} by default`),
  maxTokens: z.number().positive().optional().describe('Stops them after this many tokens, cached ones included'),
  maxUsd: z.number().positive().optional().describe('Stops them after this many dollars; claude and opencode only'),
};

type Input = Opening & Omit<z.infer<z.ZodObject<typeof agentFlags>>, 'agent'>;

const REMEDIES: Record<Exclude<End, 'done'> | 'unfinished', string> = {
  missing: 'Install it',
  'model-error': "Check the harness's login, model and quota",
  refused: 'Allow that in the harness',
  killed: 'Find what ended it, such as a lack of memory',
  time: 'Raise --max-minutes if need be',
  spend: 'Raise --max-tokens or --max-usd if need be',
  cancelled: 'Nothing is lost',
  unfinished: 'Try another --model if it happens again',
};

function stopLines({ holder, end, cause }: Stop): string[] {
  const remedy = end === 'done' ? '' : `${REMEDIES[end]}. `;
  return [
    `The round is not finished. ${holder}: ${cause}`,
    `${remedy}The same command resumes it; what was recorded is kept.`,
  ];
}

function limitsOf(harness: HarnessName, { maxMinutes = MINUTES, maxTokens, maxUsd }: Input): Limits {
  const { prices, title } = LAUNCHERS[harness];
  if (maxUsd !== undefined && !prices) {
    throw new QaError('bad-call', `--max-usd: ${title} does not say what a run costs.`, 'Use --max-tokens.');
  }
  return { ms: maxMinutes * 60_000, tokens: maxTokens, usd: maxUsd };
}

/** `qa run --agent HARNESS`. */
export async function runUnattended(harness: HarnessName, input: Input, context: Context): Promise<Reply> {
  const limits = limitsOf(harness, input);
  const { turn, lines } = await openRound(context, input);
  const blocked = turn.session.state.round.preflight?.status === 'blocked';
  if (input.preflight || blocked) {
    const missing = missingHarness(harness, context.env, turn.project.root);
    const result = input.preflight ? [] : await resultLines(turn);
    const notes = [...lines, ...result, ...(missing ? [`Blocked: ${missing}.`] : [])];
    const json = { ...roundJson(turn), ...(missing && { preflight: 'blocked' }), notes };
    return { exit: blocked || missing ? EXIT.unsettled : EXIT.done, text: notes.join('\n'), json };
  }

  for (const line of lines) context.progress(line);
  const { stop, tokens, usd, ...drive } = await driveRound(turn, { harness, model: input.model }, limits);
  const spent = `Spent: ${tokens} tokens${usd ? `, $${usd.toFixed(2)}` : ''}.`;
  const stopped = stop ? { role: stop.holder, end: stop.end, cause: stop.cause } : null;
  return {
    exit: exitOfRound(turn),
    text: [...turn.project.notices, spent, ...drive.lines, ...(stop ? stopLines(stop) : [])].join('\n'),
    json: { ...roundJson(turn), notes: [...lines, ...drive.lines], stopped, spent: { tokens, usd } },
  };
}
