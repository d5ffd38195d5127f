import { expect, onTestFinished, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

const CASES = [
  ['Total: €21', 'Total: €210', 'not-covered'],
  ['Total: €21', 'Total: €21.50', 'not-covered'],
  ['€21', '€21,000', 'not-covered'],
  ['0%', '100%', 'not-covered'],
  [['Done', 3], 'Done: 13', 'not-covered'],
  ['Total: €21', 'Total: €21', 'pass'],
  ['Total: €21', 'Total: €21.00. Thanks', 'pass'],
  ['0%', '100% and 0%', 'pass'],
  ['(1+1) is 2', '(1+1) is 2, or 3', 'pass'],
  [{ matches: '€21' }, '€210', 'pass'],
];

test('a number that is found only inside another one gives no pass', async () => {
  const app = await serve(({ url }, reply) => reply.end(CASES[Number(url.slice(1))]?.[1]));
  const scenarios = CASES.map(([text], at) => ({
    id: `s${at}`,
    covers: `AC${at + 1}`,
    timeout: '1m',
    steps: [{ api: `GET /${at}`, text }],
  }));
  const { qa, close } = workspace({
    'task.md': CASES.map((_, at) => `- AC${at + 1}: The amount is right`).join('\n'),
    's.qa.yaml': JSON.stringify({ scenarios }),
  });
  onTestFinished(() => Promise.all([app.close(), close()]));
  const { json } = await qa(['run', 'task.md', '--scenarios', 's.qa.yaml', '--base-url', app.url, '--json']);
  expect(json.requirements.map(({ verdict }) => verdict)).toEqual(CASES.map(([, , verdict]) => verdict));
  expect(json.notes.join('\n')).toContain('finds "0%" only as a part of another number, in "100%"');
});
