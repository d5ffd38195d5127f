import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ENGINE } from '../../../scripts/bundling.mjs';
import { ROOT } from '../../support/cli.ts';
import { HARNESS_NAMES } from '../../support/harnesses.ts';
import { machine } from '../../support/machine.ts';

// A program of its own, so that the harness starts in the machine's environment and network.
const outfile = join(ROOT, '.cache', `engineer-${process.pid}.mjs`);
const contents = `import { runAgent } from './src/harness/launch.ts';
const call = { harness: process.argv[2], role: 'engineer', prompt: 'Fix it.', cwd: process.cwd(), env: process.env };
console.log(JSON.stringify(await runAgent({ ...call, signal: new AbortController().signal, progress() {} })));`;
beforeAll(() => build({ ...ENGINE, stdin: { contents, resolveDir: ROOT }, outfile }));
afterAll(() => rmSync(outfile));

test.each(HARNESS_NAMES)(
  'an engineer in %s edits the project, cannot reach the engine, and is heard',
  async (harness) => {
    const m = await machine(harness);
    onTestFinished(() => m.close());
    const steps = [{ write: join(m.dir, 'fix.txt'), content: 'fixed' }, { qa: 'next' }, { say: 'FIXED: the total' }];
    let replies = [];
    m.model.script = ({ results }) => {
      replies = results;
      return steps[results.length];
    };
    const { json } = await m.run([process.execPath, outfile, harness]);
    expect(json).toMatchObject({ end: 'done', text: 'FIXED: the total' });
    expect(m.has('fix.txt'), replies[0]).toBe(true);
    expect(replies[1]).toMatch(/No such tool|not a function|unavailable tool|not found/);
  },
);
