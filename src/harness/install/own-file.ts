import { extname } from 'node:path';
import { digest } from '../../support/digest.ts';
import { QaError } from '../../support/errors.ts';
import type { Piece } from './piece.ts';

// A file that we write whole ends in a stamp with its hash. So no list of installed files has to be kept, and a
// teammate's clone can tell ours from theirs, and an untouched file from an edited one.

const STAMP = /^.*Written by qa install \(([0-9a-f]{8})\).*$/m;
const hashOf = (text: string): string => digest(text.trim(), 8);

function stamped(path: string, content: string): string {
  const stamp = `Written by qa install (${hashOf(content)})`;
  const comments: Record<string, string> = { '.md': `<!-- ${stamp} -->`, '.js': `// ${stamp}` };
  return `${content.trim()}\n\n${comments[extname(path)] ?? `# ${stamp}`}\n`;
}

export function ownFile(path: string, content: string): Piece {
  return {
    path,
    whole: true,
    add(text) {
      if (text === undefined || STAMP.test(text)) return stamped(path, content);
      throw new QaError('in-the-way', `${path} exists, and qa install did not write it.`, 'Rename it, then repeat.');
    },
    remove: (text) => (STAMP.test(text) ? undefined : text),
    edited: (text) => STAMP.test(text) && STAMP.exec(text)?.[1] !== hashOf(text.replace(STAMP, '')),
  };
}
