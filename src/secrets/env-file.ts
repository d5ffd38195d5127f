import { parse } from 'dotenv';
import { QaError } from '../support/errors.ts';

const ASSIGNMENT = /^\s*(?:export\s+)?([\w.-]+)(?:\s*=|:\s)\s*(.*)$/;

/** The values of a `.env` file. A line that dotenv would skip or cut in silence is refused, without showing it. */
export function parseEnvFile(text: string, file: string): Map<string, string> {
  const values = new Map(Object.entries(parse(text)));
  let continued = 0;
  text.split('\n').forEach((line, index) => {
    const refuse = (cause: string, remedy: string): never => {
      throw new QaError('bad-secrets', `${file}:${index + 1}  ${cause}`, remedy);
    };
    if (continued-- > 0 || /^\s*(?:#|$)/.test(line)) return;
    const [, name = '', written = ''] =
      ASSIGNMENT.exec(line) ??
      refuse('this line is not NAME=value', 'Correct it, or start it with # to make it a comment.');
    if (/^[“„«‘].*[”“»’]\s*$/.test(written))
      refuse(`the value of ${name} is in typographic quotes`, `Use plain ones: ${name}='…'`);
    const quoted = /^["'`]/.test(written);
    if (!quoted && /^#\S|^[^#]*[^\s#]#/.test(written))
      refuse(`# cuts the value of ${name} short`, `Put the value in single quotes: ${name}='…'`);
    const open = quoted && !written.slice(1).includes(written.charAt(0));
    continued = open ? (values.get(name) ?? '').split('\n').length - 1 : 0;
    if (open && !continued) refuse(`the quote around the value of ${name} is not closed`, 'Close it.');
  });
  return values;
}
