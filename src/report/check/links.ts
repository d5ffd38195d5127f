import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Nodes } from 'mdast';
import { parseMarkdown } from '../../support/markdown.ts';
import { decoded } from '../links.ts';
import { type Problem, problem } from './problem.ts';

const nodesOf = (node: Nodes): Nodes[] => [node, ...('children' in node ? node.children.flatMap(nodesOf) : [])];

/** The relative links of a Markdown file that lead nowhere. `file` is from `root`. */
export function checkLinks(root: string, file: string, markdown: string): Problem[] {
  if (!/\]\(|\]: /.test(markdown)) return [];
  return nodesOf(parseMarkdown(markdown)).flatMap((node) => {
    const target = 'url' in node ? decoded(node.url.replace(/[#?].*/, '')) : '';
    if (!target || /^([a-z][\w+.-]*:|\/)/i.test(target) || existsSync(join(root, dirname(file), target))) return [];
    return problem(file, `links to ${target}, which is not there.`, node.position?.start.line);
  });
}
