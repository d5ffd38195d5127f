import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { GOAL, price, project, STORED } from './project.ts';

const engine = (path) => readFileSync(join(ROOT, 'engine', path), 'utf8');
const many = (count, line) => `${Array.from({ length: count }, (_, at) => line(at)).join('\n')}\n`;
const rule = (at) =>
  `Lesson ${at} says that a note with a title of kind k${at} is stored. ${'It is a long one. '.repeat(at % 20)}`;
const WANTED = 'Pens cost less from twelve up';

/** A thousand lessons that all share words with the task, and every other store overfull. */
const CROWDED = {
  'docs/knowledge/notes.md': `# Notes\n\n- ${WANTED}\n${many(399, (at) => `- ${rule(at)}`)}`,
  '.qa/notes/lessons.md': many(300, (at) => `- ${rule(at)}`),
  '.qa/feedback.md': `| Observation | Rule | Catalog | Version |\n|---|---|---|---|\n${many(300, (at) => `| Seen | ${rule(at)} | executing | 0.0.1 |`)}`,
  '.qa/quirks.yaml': many(50, (at) => `- { kind: noise, text: "a harmless message ${at}", why: old }`),
  'docs/test-sessions/environment-state.md': many(50, (at) => `- ${rule(at)}`),
  'docs/test-sessions/side-findings.md': `| A | B |\n|---|---|\n${many(50, (at) => `| x | ${rule(at)} |`)}`,
  ...Object.fromEntries(Array.from({ length: 20 }, (_, at) => [`.qa/notes/n${at}.md`, rule(at)])),
};

// All that is printed counts, the task's own text too, so these figures are upper bounds.
test.each([
  ['no', {}],
  ['1,000', CROWDED],
])('with %s stored lessons: 20,000 characters before the first scenario, 60,000 in a round', async (name, files) => {
  const space = await project({ files });
  const skill = engine('skills/qa/SKILL.md');
  const briefOf = async (role, lease) => {
    const { text, exit } = await space.qa(['next', '--role', role, '--lease', lease]);
    expect(exit).toBe(0);
    return { text: engine(`roles/${role}.md`) + text, lease: /--lease (\w+)/.exec(text)[1] };
  };
  const opening = (await space.qa(['start', 'task.md'])).text;
  const manager = /--lease (\w+)/.exec(opening)[1];
  const executor = await briefOf('qa-manual', manager);
  const ran = await space.send('do', { scenarios: [STORED, price()] }, '--lease', executor.lease);
  const handedIn = await space.send('submit', { doubts: [] }, '--lease', executor.lease);
  const concluded = await space.send('submit', GOAL, '--lease', manager);
  const reviewer = await briefOf('reviewer', manager);
  const reviewed = await space.send('submit', { review: [] }, '--lease', reviewer.lease);
  expect((await space.status()).stage).toBe('open');
  await space.close();

  const first = Math.max((skill + opening).length, executor.text.length);
  const replies = [ran, handedIn, concluded, reviewed].map(({ text }) => text).join('');
  const light = [skill, opening, executor.text, reviewer.text, replies].join('').length;
  // `review: full` briefs three reviewers.
  const full = light + 2 * reviewer.text.length;
  if (process.env.QA_TEST_FIGURES) console.log({ name, first, light, full });
  expect(first).toBeLessThanOrEqual(20_000);
  expect(full).toBeLessThanOrEqual(60_000);
  expect(opening).toContain('Believe the next read');
  expect(opening).not.toContain('Reuse every credential');
  expect(opening.includes(WANTED)).toBe(files === CROWDED);
  expect(reviewer.text.split('## Lessons to review against\n')[1].split('\n\n')[0].match(/^- /gm)).toHaveLength(30);
});
