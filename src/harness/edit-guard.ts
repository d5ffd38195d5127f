import { relative, resolve, sep } from 'node:path';
import type { RoleName } from './harness.ts';
import type { Row } from './launcher.ts';
import { ACCESS } from './roles.ts';
import { isWithin } from './rows.ts';

const PATCHED = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** The files that a harness's edit tool is about to change: by a path, or named in a patch. */
function filesOf(input: Row): string[] {
  const patch = String(input.command ?? input.patchText ?? '');
  const named = [input.file_path, input.filePath, input.notebook_path].filter((path) => typeof path === 'string');
  return [...named, ...[...patch.matchAll(PATCHED)].map(([, path = '']) => path.trim())];
}

function objection(file: string, role: RoleName | undefined): string | undefined {
  if (/^\.qa\/sessions\/[^/]+\/journal-[^/]*\.jsonl$/.test(file)) {
    return `${file} is a journal, which only Proofmark writes. Use \`qa do -\` or \`qa submit -\`.`;
  }
  if (role === 'engineer' && file.startsWith('.qa/')) {
    return `The engineer cannot change ${file}: expectations are not theirs. Fix the application, or say BLOCKED.`;
  }
  if (role && ACCESS[role].files !== 'edit') {
    return `${role} cannot change ${file}: this role changes nothing in the project. Submit what you found.`;
  }
  return undefined;
}

/** Why this edit is denied, if it is. */
export function editDenial(input: Row, role: RoleName | undefined, root: string, cwd: string): string | undefined {
  return filesOf(input)
    .map((path) => resolve(cwd, path))
    .filter((path) => isWithin(path, root))
    .map((path) => objection(relative(root, path).replaceAll(sep, '/'), role))
    .find(Boolean);
}
