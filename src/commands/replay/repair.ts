import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import * as z from 'zod';
import { namedTarget, retarget, targetAt } from '../../runner/retarget.ts';
import { parseTarget } from '../../scenario/parse-target.ts';
import { QaError } from '../../support/errors.ts';
import { projectRoot } from '../../support/paths.ts';
import { command } from '../command.ts';

export default command({
  name: 'repair',
  description: 'Accepts a new target for an action, and edits its file',
  help: 'A blocked replay prints this command. A named target is changed where it is defined.',
  effect: 'local',
  positionals: ['place', 'target'],
  input: z.object({
    place: z
      .string()
      .regex(/.:\d+$/, 'write it as FILE:LINE')
      .describe('The step, as FILE:LINE'),
    target: z.string().describe('The target to use from now on'),
    key: z.enum(['to', 'in']).optional().describe("Repair this option's target instead"),
  }),
  async run({ place, target, key }, { cwd }) {
    if (parseTarget(target).some((part) => part.by === 'ref')) {
      throw new QaError(
        'bad-call',
        `${target} is a ref, which dies with its page.`,
        'Give a target with a role and a name.',
      );
    }
    const root = projectRoot(cwd);
    const [, file = '', line] = /^(.*):(\d+)$/s.exec(place) ?? [];
    // A replay prints paths from the project's root.
    const path = resolve(existsSync(resolve(cwd, file)) ? cwd : root, file);
    const inStep = targetAt(path, Number(line), file, key);
    const homes = [path, join(root, '.qa/profile.yaml')].filter((home) => existsSync(home));
    const old = homes.map((home) => namedTarget(home, inStep.value, relative(cwd, home))).find(Boolean) ?? inStep;
    retarget(old, target);
    const json = { file: relative(cwd, old.path), line: old.line, from: old.value, to: target };
    return { text: `${json.file}:${json.line}  ${old.value} → ${target}\nReplay to see that it holds.`, json };
  },
});
