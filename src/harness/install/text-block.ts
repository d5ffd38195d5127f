import type { Piece } from './piece.ts';

const [OPEN, CLOSE] = ['<!-- proofmark -->', '<!-- /proofmark -->'];
const BLOCK = new RegExp(`${OPEN}(?:(?!${OPEN}).)*?${CLOSE}\n?`, 's');

/** A marked passage in a Markdown file of the user's. */
export function textBlock(path: string, content: string): Piece {
  const block = `${OPEN}\n${content}\n${CLOSE}\n`;
  return {
    path,
    add(text = '') {
      if (BLOCK.test(text)) return text.replace(BLOCK, () => block);
      return text.trim() ? `${text.replace(/\n?$/, '\n')}\n${block}` : block;
    },
    remove(text) {
      if (!BLOCK.test(text)) return text;
      const rest = text.replace(new RegExp(`\n?${BLOCK.source}`, 's'), '');
      return rest.trim() ? rest : undefined;
    },
  };
}
