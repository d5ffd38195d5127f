import { afterAll, beforeAll, expect, test } from 'vitest';
import { workspace } from '../../support/cli.ts';
import { GITEA_ENV, startGitea } from '../../support/gitea.ts';
import { serve } from '../../support/serve.ts';

// Gitea is both the tracker and the application under test. The tracker is reached through a relay, which lets a test
// kill the command at an exact moment of its post.

const ISSUES = '/repos/owner/project/issues';

const SCENARIOS = `
actors:
  writer: { basic: [writer, "{{secret.GITEA_PASSWORD}}"] }
defaults: { as: writer }
scenarios:
  - id: created
    covers: AC1
    steps:
      - { api: POST /api/v1/repos/writer/app/milestones, body: { title: "qa-{{uid}}" }, save: { id: $.id } }
      - { api: "GET /api/v1/repos/writer/app/milestones/{{id}}", json: { $.title: "qa-{{uid}}" } }
  - id: blank
    covers: AC2
    effect: A milestone with a blank title is accepted for @reader
    steps:
      - { api: POST /api/v1/repos/writer/app/milestones, body: { title: " " }, status: 422 }
`;

let gitea: Awaited<ReturnType<typeof startGitea>>;
let relay: Awaited<ReturnType<typeof serve>>;
let space: ReturnType<typeof workspace>;
let ownerToken = '';
/** Called for a POST with its stage: `sent`, `stored` or `answered`. If it gives true, nothing more happens. */
let onPost = (_stage) => false;

beforeAll(async () => {
  relay = await serve(async ({ method, url, headers }, response, body) => {
    const stops = (stage) => method === 'POST' && onPost(stage);
    if (stops('sent')) return;
    const passed = { authorization: headers.authorization, 'content-type': 'application/json' };
    const reply = await fetch(gitea.url + url, { method, headers: passed, body: body || undefined });
    const text = await reply.text();
    if (stops('stored')) return;
    response.writeHead(reply.status, { link: reply.headers.get('link') ?? '' }).end(text, () => stops('answered'));
  });
  gitea = await startGitea({ publicUrl: relay.url });
  ownerToken = await gitea.token();
  // Not the tracker's repository: once one has a milestone with a blank title, Gitea's API lists none of its issues.
  await gitea.api('POST', '/user/repos', { name: 'app' }, 'writer');
  const profile = {
    environments: { local: { url: gitea.url, build: 'GET /api/v1/version' } },
    tracker: {
      kind: 'gitea',
      url: relay.url,
      project: 'owner/project',
      token: 'GITEA_TOKEN',
      write: true,
      timeout: '20s',
    },
  };
  const env = { ...GITEA_ENV, GITEA_TOKEN: await gitea.token('writer'), QA_POST: undefined };
  space = workspace({ '.qa/profile.yaml': JSON.stringify(profile), 'milestones.qa.yaml': SCENARIOS }, { env });
});

afterAll(async () => {
  await space?.close();
  await Promise.all([relay?.close(), gitea?.close()]);
});

/** Posts with a token, which spares Gitea the hashing of a password for each of many calls. */
async function asOwner(path, data) {
  const headers = { authorization: `token ${ownerToken}`, 'content-type': 'application/json' };
  const reply = await fetch(`${gitea.url}/api/v1${path}`, { method: 'POST', headers, body: JSON.stringify(data) });
  expect(reply.ok).toBe(true);
  return reply.text();
}

async function ticket(comments = 0) {
  const body = '## Acceptance criteria\r\n- AC1: A writer can create a milestone\r\n- AC2: A blank title is allowed';
  const { number, html_url } = await gitea.api('POST', ISSUES, { title: 'Milestones', body });
  const path = `${ISSUES}/${number}/comments`;
  for (let count = 1; count <= comments; count++) {
    await asOwner(path, { body: count < comments ? `Remark ${count}` : 'AC2 is now: A blank title is rejected' });
  }
  return {
    url: html_url,
    number,
    run: () => space.qa(['run', html_url, '--agent', 'none', '--scenarios', 'milestones.qa.yaml', '--json']),
    ours: async () =>
      (await gitea.api('GET', path)).filter(({ user }) => user.login === 'writer').map(({ body }) => body),
  };
}

test('a round reads 135 comments, tests the changed criterion, and answers once', async () => {
  const { url, run, ours } = await ticket(135);
  expect((await space.qa(['task', url, '--json'])).json.comments).toHaveLength(135);
  const { exit, json } = await run();
  expect([exit, json.requirements]).toMatchObject([
    1,
    [{ verdict: 'pass' }, { verdict: 'fail', quote: 'A blank title is rejected' }],
  ]);
  await run();
  expect(await ours()).toEqual([expect.stringMatching(/B-1.*blank title/)]);
});

test.each(['sent', 'stored', 'answered'])(
  'killed when its post is %s and run again, it leaves one comment',
  async (stage) => {
    const { run, ours } = await ticket(1);
    const killed = run();
    onPost = (reached) => reached === stage && killed.child.kill('SIGKILL');
    await killed;
    onPost = () => false;
    expect(await ours()).toHaveLength(stage === 'sent' ? 0 : 1);
    expect((await run()).exit).toBe(1);
    expect(await ours()).toHaveLength(1);
  },
);

test('quoted text is no mention to Gitea, and the same text unquoted is one', async () => {
  const { run, ours } = await ticket(1);
  await run();
  const rendered = (text) => asOwner('/markdown', { text, mode: 'comment', context: 'owner/project' });
  const [comment] = await ours();
  expect(await rendered(comment)).not.toMatch(/href="[^"]*\/reader"/);
  expect(await rendered(comment.replaceAll('\u2060', ''))).toMatch(/href="[^"]*\/reader"/);
});

test('a closed task is found before filing, and a filed bug comes back in the retest', async () => {
  const old = await gitea.api('POST', ISSUES, { title: 'Blank milestone titles get accepted', closed: true });
  const { url, run } = await ticket(1);
  const { json } = await run();
  const post = (...flags) => space.qa(['post', json.findings[0].id, '--session', json.id, '--json', ...flags]);
  expect((await post()).json.error.message).toContain(`${old.html_url} (closed)`);

  const filed = (await post('--anyway')).json.url;
  expect((await post('--anyway')).json.url).toBe(filed);
  await gitea.api('POST', `${ISSUES}/${filed.split('/').at(-1)}/comments`, { body: 'Fixed in the next release' });
  expect((await space.qa(['run', url, '--agent', 'none'])).text).toContain(`${filed}: open, 1 new comment`);
  expect((await space.qa(['task', url, '--json'])).json.links).toMatchObject([{ kind: 'related', url: filed }]);
});

test("a task's attachments and dependencies come with it", async () => {
  const [{ url, number }, needed] = [await ticket(), await ticket()];
  await asOwner(`${ISSUES}/${number}/dependencies`, { owner: 'owner', repo: 'project', index: needed.number });
  const body = new FormData();
  body.set('attachment', new Blob(['Steps']), 'steps.txt');
  const headers = { authorization: `token ${ownerToken}` };
  await fetch(`${gitea.url}/api/v1${ISSUES}/${number}/assets`, { method: 'POST', headers, body });
  expect((await space.qa(['task', url, '--json'])).json.links).toMatchObject([
    { kind: 'related', url: needed.url },
    { kind: 'attachment', title: 'steps.txt' },
  ]);
});

test('a missing task and a wrong token are errors', async () => {
  expect((await space.qa(['task', '9999', '--json'])).json.error.code).toBe('service-not-found');
  const refused = await space.qa(['task', '1', '--json'], { env: { GITEA_TOKEN: 'made-up' } });
  expect(refused.json.error.code).toBe('service-unauthorized');
});
