import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../learning/project.ts';
import { workspace } from '../support/cli.ts';

const SECRET = 'k8zq2mvx1p-r7ty4wn0ab';
const PROFILE = 'secrets: .qa/secrets.env\n';
const FILES = { '.qa/secrets.env': `SHOP_PASSWORD=${SECRET}\n` };

test('a long title is masked before it is cut, and one with no secret is only cut', async () => {
  const space = workspace({ ...FILES, '.qa/profile.yaml': PROFILE });
  const opening = 'Sign in and pay. '.repeat(6);
  const titleOf = async (rest) => (await space.qa(['task', opening + rest, '--json'])).json.title;
  expect(await titleOf(`Use ${SECRET} there`)).toBe(`${opening}Use *** there`);
  expect(await titleOf('Use the card of the other buyer')).toBe(`${opening}Use the card of t…`);
  await space.close();
});

test('a session is not named after a secret in its task', async () => {
  const space = await project({ profile: PROFILE, files: FILES });
  await space.qa(['start', `Sign in with ${SECRET} and pay`]);
  expect(readdirSync(join(space.dir, '.qa/sessions'))).toContainEqual(expect.stringMatching(/^sign-in-with-and-pay-/));
  await space.close();
});

test('a secret that only the environment holds is masked too, where the profile names it', async () => {
  const profile = 'actors:\n  buyer: { basic: [buyer, "{{secret.SHOP_PASSWORD}}"] }\n';
  const space = workspace({ '.qa/profile.yaml': profile }, { env: { SHOP_PASSWORD: SECRET } });
  const opening = 'Sign in and pay. '.repeat(6);
  expect((await space.qa(['task', `${opening}Use ${SECRET} there`, '--json'])).json.title).toBe(
    `${opening}Use *** there`,
  );
  await space.close();
});
