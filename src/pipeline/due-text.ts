import { stringify } from 'yaml';
import { type Due, dueOf } from './due.ts';
import type { Gap, Turn } from './part.ts';
import { isConfined, ownGaps } from './roles.ts';

function merged(one: unknown, other: unknown): unknown {
  if (Array.isArray(one) && Array.isArray(other)) return [...one, ...other];
  return typeof one === 'object' && typeof other === 'object' ? { ...one, ...other } : other;
}

/** A line for each entry. Those that differ from the one before only in their id are named in a comment. */
function entryLines(entries: string[]): string[] {
  const split = (entry = ''): (string | undefined)[] => /^\{ id: "([^"]+)"(.*)/.exec(entry)?.slice(1) ?? [];
  return entries.map((entry, at) => {
    const [id, rest] = split(entry);
    return id && rest === split(entries[at - 1])[1] ? `  # and the same for ${id}` : `  - ${entry}`;
  });
}

/** A `qa submit` document that would close these gaps, with one line for each entry. */
function templateOf(gaps: Gap[]): string {
  const document: Record<string, unknown> = {};
  for (const [key, piece] of gaps.flatMap(({ template }) => Object.entries(template ?? {}))) {
    document[key] = merged(document[key], piece);
  }
  const flow = (value: unknown): string =>
    stringify(value, {
      collectionStyle: 'flow',
      defaultStringType: 'QUOTE_DOUBLE',
      defaultKeyType: 'PLAIN',
      lineWidth: 0,
    }).trim();
  return Object.entries(document)
    .map(([key, value]) =>
      Array.isArray(value) && value.length > 0
        ? `${key}:\n${entryLines(value.map(flow)).join('\n')}`
        : `${key}: ${flow(value)}`,
    )
    .join('\n');
}

/** What is due when it is not the caller's own work. */
function othersLine(turn: Turn, { stage, role, gaps }: Due): string {
  if (isConfined(turn.caller)) return 'Due: nothing more from you. Stop here.';
  if (stage === 'open') return 'Due: nothing, the round is over. `qa start TASK` opens the retest.';
  if (turn.lease && turn.lease.role !== 'manager') return 'Due: nothing more from you. Hand back to the manager.';
  if (!role) return 'Due: `qa next`, which delivers the report.';
  return `Due, from ${role}: ${gaps[0]?.text}\n\`qa next --role ${role}\` gives its brief.`;
}

/** One line for the end of any reply. */
export function dueLine(turn: Turn, due: Due = dueOf(turn)): string {
  const own = ownGaps(turn, due.gaps);
  const [first] = own;
  if (!first || first.stage !== due.stage) return othersLine(turn, due);
  const untested = own.filter(
    ({ stage, requirement, template }) => stage === 'run' && requirement && template?.['not-covered'],
  );
  if (due.stage === 'run' && untested.length > 0) {
    return `Due: scenarios that settle ${untested.map(({ requirement }) => requirement).join(', ')}.`;
  }
  const keys = new Set(own.flatMap(({ template }) => Object.keys(template ?? {})));
  return keys.size > 0 ? `Due: \`qa submit -\` with ${[...keys].join(', ')}.` : `Due: ${first.text}`;
}

/** Every gap of the caller, and the document that closes them. */
export function dueText(turn: Turn, due: Due = dueOf(turn)): string {
  const own = ownGaps(turn, due.gaps);
  if (own[0]?.stage !== due.stage) return othersLine(turn, due);
  const template = templateOf(own);
  const list = ['Due:', ...own.map(({ text }) => `- ${text}`)].join('\n');
  return template ? `${list}\nFill in what applies, for \`qa submit -\`:\n${template}` : list;
}

/** The whole of it once testing is done and only the document is left; until then one line. */
export function dueAfterRun(turn: Turn): string {
  const due = dueOf(turn);
  const line = dueLine(turn, due);
  return line.startsWith('Due: scenarios') ? line : dueText(turn, due);
}
