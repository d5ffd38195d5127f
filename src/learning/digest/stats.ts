import type { RoundSummary } from './rounds.ts';

export interface Stats {
  sessions: number;
  rounds: number;
  /** Rounds after a session's first. */
  retests: number;
  /** Of delivered rounds. */
  medianMs: number | null;
  /** Of rounds that have a transcript. */
  medianTokens: number | null;
  findings: number;
  withdrawn: number;
}

function median(values: (number | undefined)[]): number | null {
  const sorted = values.filter((value) => value !== undefined).sort((one, other) => one - other);
  const [low, high] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return low === undefined || high === undefined ? null : Math.round((low + high) / 2);
}

export const statsOf = (rounds: RoundSummary[]): Stats => ({
  sessions: new Set(rounds.map(({ session }) => session)).size,
  rounds: rounds.length,
  retests: rounds.filter(({ round }) => round > 1).length,
  medianMs: median(rounds.map(({ ms }) => ms)),
  medianTokens: median(rounds.map(({ tokens }) => tokens)),
  findings: rounds.flatMap(({ found }) => found).length,
  withdrawn: rounds.flatMap(({ withdrawn }) => withdrawn).length,
});

export function statsByMonth(rounds: RoundSummary[]): Record<string, Stats> {
  const months = [...new Set(rounds.map(({ date }) => date.slice(0, 7)))].sort();
  return Object.fromEntries(
    months.map((month) => [month, statsOf(rounds.filter(({ date }) => date.startsWith(month)))]),
  );
}

const duration = (ms: number): string =>
  ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;

export function statsTable(periods: Record<string, Stats>): string {
  const rows = [
    ['Month', 'Sessions', 'Rounds', 'Retests', 'Median time', 'Median tokens', 'Findings', 'Withdrawn'],
    ...Object.entries(periods).map(([name, stats]) =>
      [
        name,
        stats.sessions,
        stats.rounds,
        `${Math.round((100 * stats.retests) / stats.rounds)}%`,
        stats.medianMs === null ? '-' : duration(stats.medianMs),
        stats.medianTokens ?? '-',
        stats.findings,
        stats.withdrawn,
      ].map(String),
    ),
  ];
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows
    .map((row) => row.map((cell, at) => (at ? cell.padStart(width(at)) : cell.padEnd(width(at)))).join('  '))
    .join('\n');
}
