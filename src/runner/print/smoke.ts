import { clip, oneLine, plural } from '../../support/text.ts';
import type { PageReport, SmokeReport } from '../smoke/smoke.ts';
import { OUTCOME_WORDS, summaryLine } from './results.ts';

const HEADINGS = {
  errors: 'Errors',
  brokenRequests: 'Broken requests',
  accessibility: 'Accessibility',
  notes: 'Notes',
};

/** Each thing once, with the pages that show it. */
function section(pages: PageReport[], key: keyof typeof HEADINGS): string[] {
  const lines = [...new Set(pages.flatMap((page) => page[key]))].map((line) => {
    const [first, ...others] = pages.filter((page) => page[key].includes(line)).map((page) => page.path);
    return `  ${clip(oneLine(line), 240)} (${first}${others.length > 0 ? ` and ${others.length} more` : ''})`;
  });
  return lines.length > 0 ? [`${HEADINGS[key]}:`, ...lines] : [];
}

export function printSmoke({ pages, unvisited }: SmokeReport): string {
  const heads = pages.map(({ outcome, path, reason, from }) => {
    const why = reason ? `: ${reason}${from ? ` (linked from ${from})` : ''}` : '';
    return `${OUTCOME_WORDS[outcome]} ${path}${why}`;
  });
  const sections = (Object.keys(HEADINGS) as (keyof typeof HEADINGS)[]).flatMap((key) => section(pages, key));
  const rest =
    unvisited.length > 0 ? `. ${plural(unvisited.length, 'more page')} not visited; --pages raises the limit` : '';
  return [...heads, ...sections, `${summaryLine(pages)}${rest}`].join('\n');
}
