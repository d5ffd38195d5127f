import { resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import * as z from 'zod';
import type { ScenarioResult } from '../../model/results.ts';
import { loadProject } from '../../profile/load.ts';
import { runOptionsFor } from '../../runner/configure.ts';
import { parseShard, takeShard } from '../../runner/output/run-report.ts';
import { summaryLine } from '../../runner/print/results.ts';
import { DEFAULT_WORKERS, jobsOf, runJobs } from '../../runner/run.ts';
import { loadScenarios } from '../../scenario/load.ts';
import { type Context, command } from '../command.ts';
import { approvalAtTerminal } from './approval.ts';
import { checkOutputs, deliver, outputFlags } from './outputs.ts';
import { browserServerFlag, siteFlags } from './site.ts';

const PROGRESS_EVERY = 10_000;

/** Tells how far a long run has come, and that Ctrl-C was heard. Gives the function that ends the telling. */
function tellProgress(done: ScenarioResult[], total: number, { progress, signal }: Context): () => void {
  const tell = (): void => progress(`${done.length} of ${total} done${done.length ? `: ${summaryLine(done)}` : ''}`);
  const stopping = (): void =>
    progress('Stopping after cleanup. Ctrl-C again ends at once, and leaves test data behind.');
  const timer = setInterval(tell, PROGRESS_EVERY);
  signal.addEventListener('abort', stopping);
  return () => {
    clearInterval(timer);
    signal.removeEventListener('abort', stopping);
  };
}

export default command({
  name: 'replay',
  description: 'Runs scenario files, with no model and no session',
  help: 'Exit 1 if a scenario failed, else 3 if one did not pass, else 0.',
  effect: 'act',
  positionals: ['files'],
  input: z.object({
    files: z.array(z.string()).min(1).describe('Scenario files, or folders of them'),
    ...siteFlags,
    ...outputFlags,
    workers: z.number().int().min(1).max(256).optional().describe(`How many run at once (${DEFAULT_WORKERS})`),
    shard: z.string().optional().describe('Run part I of N, as I/N; `qa merge` joins the parts'),
    browserServer: browserServerFlag,
  }),
  async run(input, context) {
    const { cwd } = context;
    const startedAt = new Date();
    // A replay waits on sockets. The optimising compiler costs a third of a short one's CPU time, and wins a long one none.
    setFlagsFromString('--no-turbofan');
    const part = input.shard === undefined ? undefined : parseShard(input.shard);
    const project = loadProject(context);
    const all = jobsOf(loadScenarios(input.files, { cwd, root: project.root, definitions: project.definitions }));
    const { jobs, shard } = part ? takeShard(all, part) : { jobs: all, shard: undefined };
    checkOutputs(input, cwd);
    const done: ScenarioResult[] = [];
    const options = {
      ...runOptionsFor(project, input, context),
      evidence: input.out && resolve(cwd, input.out),
      workers: input.workers,
      approve: approvalAtTerminal(context),
      onResult: (result: ScenarioResult) => void done.push(result),
    };
    const results = await runJobs(jobs, options).finally(tellProgress(done, jobs.length, context));
    const report = { results, startedAt: startedAt.toISOString(), ms: Date.now() - startedAt.getTime(), shard };
    const reply = deliver(report, input, cwd);
    return { ...reply, text: [...project.notices, reply.text].join('\n') };
  },
});
