import { scenariosYaml } from '../../scenario/write.ts';
import type { Run } from '../../session/events.ts';
import { failureOf } from '../../session/failure.ts';
import { type SessionState, scenarioOf } from '../../session/state.ts';
import { stringifyJson } from '../../support/json.ts';
import { shellWord } from '../../support/run-program.ts';
import { clip, PRINT_LIMIT } from '../../support/text.ts';
import { fenced, taskSection } from '../briefs/task-section.ts';
import { claimsOn, type Failing } from './failures.ts';

export interface Handover {
  failing: Failing[];
  pass: number;
  /** Whether every request of the failed scenarios is included. */
  whole: boolean;
  /** A person's answer to the engineer's last question. */
  context?: string;
}

function runLines(state: SessionState, run: Run, whole: boolean): string[] {
  const { result, step, check } = failureOf(run) ?? {};
  const scenario = scenarioOf(state, run.scenario)?.scenario;
  const requests = (whole ? result?.steps : step && [step])?.flatMap((one) => one.requests) ?? [];
  return [
    scenario ? scenariosYaml([scenario]) : run.scenario,
    `Failed at: ${step?.source.text ?? run.reason}${result?.row ? ` with ${stringifyJson(result.row)}` : ''}`,
    check ? `${check.what}: expected ${check.expected}, got ${check.actual}` : run.reason,
    step?.detail ?? '',
    ...requests.map(({ method, path, status, error, requestBody = '', replyBody = '' }) =>
      clip(`${method} ${path} ${requestBody} -> ${status ?? error} ${replyBody}`, whole ? PRINT_LIMIT : 300),
    ),
    ...(step?.logs ?? []).map((line) => `Server log: ${line}`),
  ];
}

function failureSection(state: SessionState, { finding, runs }: Failing, whole: boolean): string {
  const quote = state.requirements.find(({ id }) => id === finding.requirement)?.quote;
  const lines = [
    finding.title,
    quote ? `${finding.requirement}: ${quote}` : '',
    ...claimsOn(state, finding).claims.map((claim) => `Claimed before, and it still fails: ${claim}`),
    ...runs.flatMap((run) => runLines(state, run, whole)),
  ];
  return `## ${finding.id} (${finding.priority}, since round ${finding.round})\n${fenced(lines.filter(Boolean).join('\n'))}`;
}

function tryLine(state: SessionState, failing: Failing[]): string {
  const files = failing.flatMap(({ runs }) => runs.flatMap((run) => scenarioOf(state, run.scenario)?.file ?? []));
  const command = `qa replay ${files.map(shellWord).join(' ')} --base-url ${shellWord(state.round.environment.url)}`;
  return `To try your fix on the running application: \`${command}\`. Stop whatever you start. Open no round: that writes the journal, which is among the expectations.`;
}

export const engineerBrief = (state: SessionState, { failing, pass, whole, context }: Handover): string =>
  [
    `Pass ${pass}. Fix the application so that these scenarios pass. If you change an expectation, it is put back and the loop ends.`,
    taskSection(state),
    ...failing.map((one) => failureSection(state, one, whole)),
    tryLine(state, failing),
    whole && 'You asked for context: each failure now lists every request of its scenario.',
    context && `## The answer to your question\n${fenced(context)}`,
    'End with one line: `FIXED: what you changed`, `BLOCKED: why` or `NEED-CONTEXT: your question`. If you fixed only some failures, name their IDs after FIXED.',
  ]
    .filter(Boolean)
    .join('\n\n');
