import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadApp } from '../../evals/lib/apps.mjs';
import { catalogsIn } from '../../src/learning/engine/catalogs.ts';
import { contractBreaks, currentContract } from '../../src/learning/engine/contract.ts';
import { findIdentifiers } from '../../src/learning/engine/identifiers.ts';
import { CATALOGS, ranked } from '../../src/learning/lesson.ts';
import { exec, ROOT, workspace } from '../support/cli.ts';
import { project } from './project.ts';

const CHECK = join(ROOT, 'scripts/check-engine.mjs');

describe('the scanner', () => {
  test.each([
    ['open https://shop.acme.test/cart', 'host'],
    ['the replica at db.acme.internal lags', 'host'],
    ['it failed in PAY-412', 'task id'],
    ['see team/shop#7', 'task id'],
    ['see #4312', 'task id'],
    ['ask ann@acme.io', 'address'],
    ['it runs on 10.2.0.14.', 'address'],
    ['the log is in /home/ann/logs', 'home path'],
    ['or in C:\\Users\\Ann\\logs', 'home path'],
    ['as in Shop-7', 'project name'],
    ['use DB_PASSWORD=Xk29-fjq0-Lm', 'secret'],
  ])('catches %s', async (text, kind) => {
    expect(
      (await findIdentifiers(`A clean line.\n${text}`, ['shop-7'])).map((found) => [found.line, found.kind]),
    ).toEqual([[2, kind]]);
  });

  test.each([
    'https://staging.example.com, http://127.0.0.1:3000, http://localhost and buyer@example.com',
    'FR-2, AC-3, B-12, UTF-8, SHA-256 and ISO-8601',
    'package.json, 99-report.md, page.click(), $.user.info and version 1.2.3',
    'open /home and GET /api/users/7 in workshop-77',
    'Authorization: Bearer <TOKEN> or {{secret.PASSWORD}}',
  ])('stays silent on %s', async (text) => {
    expect(await findIdentifiers(text, ['shop-7'])).toEqual([]);
  });
});

describe('the catalogs', () => {
  const lessons = catalogsIn();

  test('every entry is read, and its precedent is a planted bug or says what it prevents', () => {
    const source = CATALOGS.map((name) => readFileSync(join(ROOT, `engine/lessons/${name}.md`), 'utf8')).join('');
    expect(lessons).toHaveLength(source.match(/^## /gm).length);
    for (const { precedent } of lessons.filter((lesson) => /^\w+\/\S/.test(lesson.precedent))) {
      for (const [app, bug] of precedent.split(', ').map((one) => one.split('/')))
        expect(loadApp(app).bugs).toHaveProperty(bug);
    }
  });

  test.each([
    ['After logout the refresh token is revoked', 'Reuse every credential that was ended'],
    ['Поиск и фильтр работают на каждой странице', 'Follow a filter past the first page'],
  ])('"%s" calls for its lesson', (text, topic) => {
    expect(
      ranked(lessons, text)
        .slice(0, 3)
        .map(({ lesson }) => lesson.topic),
    ).toContain(topic);
  });

  test('a note is found in a language that has no spaces', () => {
    const notes = ['优惠券只能使用一次', '运费按重量计算'].map((rule) => ({ topic: '', rule }));
    expect(ranked(notes, '测试优惠券').map(({ score }) => score > 0)).toEqual([true, false]);
    expect(ranked(notes, '测试优惠券')[0].lesson).toBe(notes[0]);
  });
});

describe('upkeep', () => {
  test("this engine's text is free of identifiers and within its budgets, and profiles still load", async () => {
    const { exit, text } = await exec(process.execPath, [CHECK], { cwd: ROOT });
    expect([text, exit]).toEqual([expect.stringContaining('in order'), 0]);
  });

  test('the git hook refuses an identifier, an oversized file and a message that is silent on profiles', async () => {
    const space = workspace({ 'engine/steps/a.md': 'As in PAY-412.\n', 'engine/roles/b.md': 'word '.repeat(1000) });
    const settings = ['user.name=Test', 'user.email=test@example.com', `core.hooksPath=${join(ROOT, '.githooks')}`];
    const git = (...args) => exec('git', [...settings.flatMap((one) => ['-c', one]), ...args], { cwd: space.dir });
    await git('init');
    await git('add', '.');
    const refused = await git('commit', '-m', 'Teach it');
    expect(refused.exit).toBe(1);
    expect(refused.text).toMatch(
      /b\.md {2}has 5000 characters[\s\S]*a\.md:1 {2}holds the task id PAY-412[\s\S]*Profiles/,
    );
    for (const file of ['engine/steps/a.md', 'engine/roles/b.md']) space.write(file, 'Short and general.\n');
    expect((await git('commit', '-am', 'Teach it\n\nProfiles: unchanged')).exit).toBe(0);
    await space.close();
  });

  test('a key that goes or becomes required breaks the contract; a new optional one does not', () => {
    const recorded = currentContract();
    const changed = (terms) => contractBreaks(recorded, { ...recorded, terms });
    expect(changed(recorded.terms.filter((term) => term !== 'profile.review=full'))).toEqual([
      'profile.review=full is gone',
    ]);
    expect(changed([...recorded.terms, 'profile.language!'])).toEqual(['profile.language is now required']);
    expect(changed([...recorded.terms, 'profile.new', 'profile.new.key', 'profile.new.key!'])).toEqual([]);
  });

  test('a release closes the feedback that it has, and the draft of the rest names no project', async () => {
    const released = catalogsIn()[0].rule;
    const space = workspace({
      '.qa/profile.yaml': 'environments: { stage: { url: "http://teapot:8080" } }\n',
      '.qa/feedback.md': `| Observation | Rule | Catalog | Version |\n|---|---|---|---|\n| Seen | ${released} | planning | 0.0.1 |\n| PAY-9 on teapot | Ask ops.acme.io for the clock | executing | 0.0.1 |\n`,
    });
    const { closed, draft } = (await space.qa(['feedback', '--json'])).json;
    expect(closed).toEqual([released]);
    expect(draft).toContain('| (task id) on (project name) | Ask (host) for the clock |');
    expect(draft).not.toContain(released);
    expect(readFileSync(join(space.dir, '.qa/feedback.md'), 'utf8').split('## Closed')[1]).toContain(released);
    expect((await space.qa(['feedback', '--json'])).json.closed).toEqual([]);
    await space.close();
  });

  test('the draft also hides a name that is part of another', async () => {
    const space = workspace({
      '.qa/feedback.md':
        '| Observation | Rule | Catalog | Version |\n|---|---|---|---|\n| PAY-41, PAY-412 and PAY-4 | Ask ann@acme.io whether acme.io is up | executing | 0.0.1 |\n',
    });
    expect((await space.qa(['feedback', '--json'])).json.draft).toContain(
      '| (task id), (task id) and (task id) | Ask (address) whether (host) is up |',
    );
    await space.close();
  });

  test('an engine lesson goes into a git clone, and never into an install cache', async () => {
    const space = await project({ files: { 'clone/.git/HEAD': '', 'node_modules/clone/.git/HEAD': '' } });
    const profile = space.read('.qa/profile.yaml');
    const learn = async (clone, rule) => {
      cpSync(join(ROOT, 'engine/lessons'), join(space.dir, clone, 'engine/lessons'), { recursive: true });
      space.write('.qa/profile.yaml', `${profile}engine-clone: ${clone}\n`);
      const { text } = await space.qa(['start', 'task.md']);
      await space.send('submit', {
        lessons: [{ address: 'engine', topic: 'Printing', observation: 'A page lost its footer', rule }],
      });
      return text;
    };
    expect(await learn('clone', 'Preview two sheets')).not.toContain('engine lessons go to');
    expect(catalogsIn(join(space.dir, 'clone')).find(({ topic }) => topic === 'Printing')).toMatchObject({
      rule: 'Preview two sheets',
      cues: ['print'],
    });
    expect(await learn('node_modules/clone', 'Try landscape too')).toContain('lies in an install cache');
    expect(space.read('.qa/feedback.md')).toContain('Try landscape too');
    await space.close();
  });
});
