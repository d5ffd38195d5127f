import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { QaError } from '../../support/errors.ts';
import { type DeliberateBreak, GUARDS_FILE, type Guard } from './file.ts';

/** What a break makes of one file. A missing text is a missing file. */
export interface Edit {
  file: string;
  name: string;
  before?: Buffer;
  after?: string;
}

function changed(planned: DeliberateBreak, before: string | undefined): { name: string; after?: string } {
  if ('write' in planned) return { name: 'written', after: planned.write };
  if ('delete' in planned) return { name: 'deleted' };
  if ('append' in planned)
    return { name: `${JSON.stringify(planned.append)} added`, after: before?.concat(planned.append) };
  const inFileEndings = (text: string): string => (before?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
  const after = before?.replace(inFileEndings(planned.replace), () => inFileEndings(planned.with));
  return { name: `${JSON.stringify(planned.replace)} replaced`, after };
}

/** The edits of a guard's breaks. One that would change nothing is refused. */
export function editsOf(root: string, { promise, breaks }: Guard): Edit[] {
  return breaks.map((planned, index) => {
    const path = join(root, planned.file);
    const before = existsSync(path) ? readFileSync(path) : undefined;
    const edit = { file: planned.file, before, ...changed(planned, before?.toString()) };
    if (edit.after !== before?.toString()) return edit;
    throw new QaError(
      'idle-break',
      `${GUARDS_FILE}: break ${index + 1} of "${promise}" changes nothing in ${planned.file}${before ? '' : ', which does not exist'}.`,
      'Make the break fit the file as it is now.',
    );
  });
}
