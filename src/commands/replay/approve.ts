import { renameSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import * as z from 'zod';
import { baselineOf } from '../../runner/browser/baselines.ts';
import { QaError } from '../../support/errors.ts';
import { projectRoot } from '../../support/paths.ts';
import { command } from '../command.ts';

const isFile = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true;

function approval(file: string, cwd: string): { from: string; to: string } {
  // A replay prints paths from the project's root.
  const from = [cwd, projectRoot(cwd)].map((folder) => resolve(folder, file)).find(isFile);
  const to = from && baselineOf(from);
  if (from && to) return { from, to };
  const next = 'Replay the scenario: its `looks` step names the new picture, which ends in .new.png.';
  throw new QaError('bad-call', `${file} is no picture that waits for approval.`, next);
}

export default command({
  name: 'approve',
  description: 'Makes the new picture of a `looks` step its baseline',
  help: 'Look at the picture first. A replay prints this command.',
  effect: 'local',
  positionals: ['pictures'],
  input: z.object({ pictures: z.array(z.string()).min(1).describe('Files that end in .new.png') }),
  async run({ pictures }, { cwd }) {
    const approvals = new Map(pictures.map((file) => approval(file, cwd)).map(({ from, to }) => [from, to]));
    for (const [from, to] of approvals) renameSync(from, to);
    const baselines = [...approvals.values()].map((path) => relative(cwd, path));
    return { text: baselines.map((path) => `Approved ${path}`).join('\n'), json: { baselines } };
  },
});
