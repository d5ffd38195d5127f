import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../../profile/project.ts';
import { parseScenarios } from '../../scenario/load.ts';
import type { Scenario } from '../../scenario/scenario.ts';
import { scenariosYaml } from '../../scenario/write.ts';
import type { RecordedScenario, SessionState } from '../../session/state.ts';
import { readText, writeWhole } from '../../support/files.ts';
import { definitionsOf } from './definitions.ts';

// The journal holds each scenario. Its file in the session is a copy, to replay by hand or to propose a revision in.

/** The random part lets two branches record one id and still merge. */
export const newCopyPath = (session: string, id: string): string =>
  `.qa/sessions/${session}/scenarios/${id.replace(/[^\p{L}\d_-]+/gu, '-').slice(0, 60)}-${randomBytes(2).toString('hex')}.qa.yaml`;

export const writeCopy = (root: string, { file, scenario }: Pick<RecordedScenario, 'file' | 'scenario'>): void =>
  writeWhole(join(root, file), scenariosYaml([scenario]));

export const removeCopy = (root: string, { file }: RecordedScenario): void => rmSync(join(root, file), { force: true });

export function restoreCopies(root: string, state: SessionState): void {
  for (const recorded of state.scenarios) if (!existsSync(join(root, recorded.file))) writeCopy(root, recorded);
}

/** The scenarios of the copies that someone has changed. */
export function editedCopies(project: Project, state: SessionState | undefined): Scenario[] {
  return (state?.scenarios ?? []).flatMap(({ file, scenario }) => {
    const path = join(project.root, file);
    const text = existsSync(path) ? readText(path, file) : undefined;
    if (text === undefined || text === scenariosYaml([scenario])) return [];
    const edited = parseScenarios(text, { file, definitions: definitionsOf(project, state) });
    // Uploads and baselines stay relative to the file that the scenario first came from.
    return edited.map((one) => (one.id === scenario.id ? { ...one, source: scenario.source } : one));
  });
}
