import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

test('noise that differs only in its numbers is told once with a count, and other noise apart', async () => {
  const logged = ['took 514.6ms', 'took 1004.1ms', 'took 70.2ms', 'code 404', 'code 500'];
  const script = logged.map((text) => `console.error('${text}')`).join(';');
  const app = await serve((_, reply) =>
    reply.setHeader('content-type', 'text/html').end(`<script>${script}</script><h1>Hi</h1>`),
  );
  const scenarios = [{ id: 'page', timeout: '1m', steps: [{ open: '/' }, { see: 'heading "Hi"' }] }];
  const project = workspace({ 's.qa.yaml': JSON.stringify({ scenarios }) });
  const { stdout } = await project.qa(['replay', 's.qa.yaml', '--base-url', app.url]);
  await Promise.all([app.close(), project.close()]);
  expect(stdout.match(/console-error.*/g)).toEqual([
    'console-error: took 514.6ms (3× in page)',
    'console-error: code 404 (page)',
    'console-error: code 500 (page)',
  ]);
});
