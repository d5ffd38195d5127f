import * as z from 'zod';
import { breakLines } from '../../automation/prove/print.ts';
import { MAX_BREAKS, prove } from '../../automation/prove/prove.ts';
import { namedSubject, type Subject, scenarioSubjects } from '../../automation/prove/subjects.ts';
import { runTests } from '../../automation/test-command.ts';
import { loadProject } from '../../profile/load.ts';
import { runOptionsFor } from '../../runner/configure.ts';
import { runScenarios } from '../../runner/run.ts';
import { stepsOf } from '../../scenario/kinds.ts';
import { loadScenarios } from '../../scenario/load.ts';
import type { Proof } from '../../session/automation.ts';
import { EXIT, type ExitCode, QaError } from '../../support/errors.ts';
import { command, type Reply } from '../command.ts';

const EXITS: Record<Proof['status'], ExitCode> = { proven: EXIT.done, weak: EXIT.failed, 'not-proven': EXIT.unsettled };

const replyOf = (proof: Proof): Reply => ({
  exit: EXITS[proof.status],
  text: [...breakLines(proof.breaks), `${proof.status === 'proven' ? 'Proven' : 'Not proven'}. ${proof.reason}`].join(
    '\n',
  ),
  json: proof,
});

export default command({
  name: 'prove',
  description: 'Show that a test command can fail',
  help: `Runs the command with BASE_URL set to a proxy: once clean, then once for each break, at most ${MAX_BREAKS}.

  qa prove --base-url http://127.0.0.1:3000 --on 'POST /api/carts/*/coupon' -- pytest tests/test_coupon.py`,
  effect: 'act',
  input: z.object({
    command: z.array(z.string()).min(1).describe('The test command, after --'),
    baseUrl: z.string().optional().describe("The application; by default the profile's"),
    on: z.array(z.string()).optional().describe('A request under test, as METHOD PATH [STATUS]; * is one path segment'),
    scenario: z
      .string()
      .optional()
      .describe('A scenario file: the last write of each scenario is under test, or else its last read'),
  }),
  positionals: ['command'],
  async run({ command, baseUrl, on, scenario }, context) {
    if ((on === undefined) === (scenario === undefined)) {
      throw new QaError(
        'bad-call',
        'qa prove needs either --on or --scenario.',
        "Name the request under test, such as --on 'POST /api/carts'.",
      );
    }
    const project = loadProject(context);
    const options = runOptionsFor(project, { baseUrl }, context);
    if (options.site.writes === 'deny') {
      throw new QaError(
        'denied',
        `The profile denies writes to ${options.site.url}, and a test command could write.`,
        'Prove it in another environment, with --base-url.',
      );
    }
    let subjects: Subject[] = on?.map(namedSubject) ?? [];
    if (scenario !== undefined) {
      const scenarios = loadScenarios([scenario], {
        cwd: context.cwd,
        root: project.root,
        definitions: project.definitions,
      });
      const source = scenarios.flatMap(stepsOf).find((step) => 'irreversible' in step && step.irreversible)?.source;
      if (source)
        throw new QaError(
          'irreversible',
          `${source.file}:${source.line}  a proof would repeat this irreversible step.`,
          'Prove the other scenarios.',
        );
      const results = await runScenarios(scenarios, options);
      const red = results.find(({ outcome }) => outcome !== 'pass');
      if (red)
        return replyOf({ status: 'not-proven', reason: `Scenario ${red.id} does not pass: ${red.reason}`, breaks: [] });
      subjects = scenarioSubjects(results);
    }
    const test = async (url: string): Promise<string | undefined> =>
      (await runTests({ ...context, command }, url)).failure;
    const proof = await prove({
      baseUrl: options.site.url,
      subjects,
      test,
      masker: context.masker,
      progress: context.progress,
    });
    return replyOf(proof);
  },
});
