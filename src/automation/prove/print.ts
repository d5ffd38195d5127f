import type { Break } from '../../session/automation.ts';

const WORDS: Record<Break['kind'], { what: string; remedy: string }> = {
  'dropped-write': { what: 'the write was dropped, and answered as before', remedy: 'Read the stored result back.' },
  'accepted-refusal': { what: 'the refusal was turned into success', remedy: 'Check that it is refused.' },
  'changed-read': { what: 'was changed', remedy: 'Check the values in the reply.' },
};

/** A line for each break, and a remedy for each request with none caught. */
export function breakLines(breaks: Break[]): string[] {
  return breaks.map(({ request, kind, value, result }, index) => {
    const last = breaks.findLastIndex((other) => other.request === request) === index;
    const what = [value, WORDS[kind].what].filter(Boolean).join(' ');
    return `${result.padEnd(6)}  ${request}: ${what}.${result === 'missed' && last ? ` ${WORDS[kind].remedy}` : ''}`;
  });
}
