import { expect, test } from 'vitest';
import { workspace } from '../support/cli.ts';
import { serve } from '../support/serve.ts';

const build = (last) => {
  let id = 0;
  const rows = [...Array(999).fill('a row that is long enough'), last];
  return serve((request, response) => {
    const body = request.url === '/rows' ? { rows } : { id: ++id, name: 'same', seen: Array(id).fill(last) };
    response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  });
};

test('qa compare finds one changed value deep in a reply, and is silent on ids and growing lists', async () => {
  const [old, same, changed] = await Promise.all(['end', 'end', 'END'].map(build));
  const scenarios = ['rows', 'item'].map((id) => ({ id, steps: [{ api: `GET /${id}` }] }));
  const space = workspace({ 'a.qa.yaml': JSON.stringify({ scenarios }) });
  const compare = (url) => space.qa(['compare', 'a.qa.yaml', '--old', old.url, '--base-url', url]);
  expect(await compare(changed.url)).toMatchObject({
    exit: 1,
    text: expect.stringMatching(/^DIFFERS rows\n {2}step 1 \$\.rows\[999\]: "end" → "END"\nsame item/),
  });
  expect((await compare(same.url)).exit).toBe(0);
  expect((await compare(old.url)).exit).toBe(2);
  await old.close();
  expect(await compare(same.url)).toMatchObject({ exit: 3, text: expect.stringContaining('NOT COMPARED') });
  await Promise.all([space, same, changed].map((one) => one.close()));
});

test('a 200 passes nothing where a nonsense path answers 200 too', async () => {
  let everywhere = true;
  const server = await serve((request, response) => {
    response
      .writeHead(everywhere || request.url === '/help' ? 200 : 404, { 'content-type': 'text/html' })
      .end('<h1>Help</h1>');
  });
  const scenario = (id, more) => ({ id, covers: 'AC1', steps: [{ api: 'GET /help', ...more }] });
  const space = workspace({
    'task.md': '# Help\n\n## Acceptance criteria\n\n- AC1: There is a help page.\n',
    'a.qa.yaml': JSON.stringify({ scenarios: [scenario('status'), scenario('content', { text: 'Help' })] }),
  });
  const outcomes = async () =>
    (
      await space.qa(['run', 'task.md', '--base-url', server.url, '--scenarios', 'a.qa.yaml', '--json'])
    ).json.scenarios.map(({ outcome }) => outcome);
  expect(await outcomes()).toEqual(['inconclusive', 'pass']);
  everywhere = false;
  expect(await outcomes()).toEqual(['pass', 'pass']);
  await space.close();
  await server.close();
});

test('nor does a 200 that is kept once', async () => {
  let everywhere = true;
  const server = await serve((request, response) => {
    response
      .writeHead(everywhere || request.url === '/help' ? 200 : 404, { 'content-type': 'text/html' })
      .end('<h1>Help</h1>');
  });
  const space = workspace({
    '.qa/profile.yaml': 'contract: 1\nbrowser: none\n',
    'task.md': '# Help\n\n## Acceptance criteria\n\n- AC1: There is a help page.\n',
  });
  const keep = async (step) => {
    await space.qa(['api', 'GET', '/help']);
    const { exit, text } = await space.qa([
      'keep',
      `help-${step}`,
      '--from',
      step,
      '--covers',
      'AC1',
      '--once',
      'One try',
    ]);
    return [exit, text];
  };
  expect((await space.qa(['start', 'task.md', '--base-url', server.url])).exit).toBe(0);
  expect(await keep('1')).toEqual([3, expect.stringContaining('answers 200 too')]);
  everywhere = false;
  expect(await keep('2')).toEqual([0, expect.stringContaining('pass help-2')]);
  await space.close();
  await server.close();
});
