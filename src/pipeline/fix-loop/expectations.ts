import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, posix } from 'node:path';
import { stepsOf } from '../../scenario/kinds.ts';
import { autotestsOf } from '../../session/automation.ts';
import { writeWhole } from '../../support/files.ts';
import { LOCAL, localFolder } from '../../support/local.ts';
import { pathOfTest } from '../automate/attempt.ts';
import type { Turn } from '../part.ts';

/** The content of each file that says what is expected, by its path in the project. */
export type Expectations = Map<string, Buffer>;

function filesUnder(root: string, path: string, skips: (path: string) => boolean): string[] {
  const found = statSync(join(root, path), { throwIfNoEntry: false });
  if (!found || skips(path)) return [];
  if (!found.isDirectory()) return [path];
  return readdirSync(join(root, path)).flatMap((name) => filesUnder(root, posix.join(path, name), skips));
}

/**
 * Gives a function that reads the expectations: the profile and all beside it, this session, the task's file, the
 * files that its scenarios came from with their uploads and baselines, and its autotests.
 */
export function expectationsOf({ project: { root }, session }: Turn): () => Expectations {
  const { state } = session;
  const own = `.qa/sessions/${session.id}`;
  const sources = state.scenarios.flatMap(({ scenario }) => {
    const folder = posix.dirname(scenario.source.file);
    const steps = stepsOf(scenario);
    const uploads = steps.flatMap((step) => (step.kind === 'upload' ? [step.with].flat() : []));
    const baselines = steps.some(({ kind }) => kind === 'looks') ? ['baselines'] : [];
    return [scenario.source.file, ...[...uploads, ...baselines].map((name) => posix.join(folder, name))];
  });
  const taskFile = /^file:(.+)/.exec(state.task.identity)?.[1] ?? [];
  const autotests = autotestsOf(state).map(({ file }) => pathOfTest(file));
  const paths = [...new Set(['.qa', taskFile, ...sources, ...autotests].flat())];
  const skips = (path: string): boolean =>
    path === LOCAL || path === `${own}/evidence` || (posix.dirname(path) === '.qa/sessions' && path !== own);
  return () =>
    new Map(
      paths.flatMap((path) => filesUnder(root, path, skips)).map((file) => [file, readFileSync(join(root, file))]),
    );
}

/** Puts every changed file back as it was, and keeps the other version aside. Nothing when none was changed. */
export function restore(
  root: string,
  before: Expectations,
  after: Expectations,
): { files: string[]; kept: string } | undefined {
  const files = [...new Set([...before.keys(), ...after.keys()])].filter((file) => {
    const [was, is] = [before.get(file), after.get(file)];
    return !was || !is || !was.equals(is);
  });
  if (files.length === 0) return undefined;
  localFolder(root);
  const kept = `${LOCAL}/engineer-edits/${Date.now()}`;
  for (const file of files) {
    const [was, is] = [before.get(file), after.get(file)];
    if (is) writeWhole(join(root, kept, file.replaceAll('../', '')), is);
    if (was) writeWhole(join(root, file), was);
    else rmSync(join(root, file), { force: true });
  }
  return { files, kept };
}
