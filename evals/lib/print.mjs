import { CASES } from './cases.mjs';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const share = (part, whole) => (whole ? `${part}/${whole} (${Math.round((100 * part) / whole)}%)` : '-');
const asksForTesting = ({ trial }) => !CASES[trial.case]?.noResult;

function details(scored) {
  const { folder, trial, findings, missed, falsePasses, process } = scored;
  const finding = ({ id, text, reports, labelled }) =>
    `  ${id} → ${reports.join(', ') || 'FALSE'}${labelled ? ' (labelled)' : ''}: ${text.replace(/\s+/g, ' ').slice(0, 240)}`;
  const checks = Object.entries(process).map(
    ([name, held]) => `  ${held === undefined ? 'not seen' : held ? 'held' : 'BROKEN'}: ${name}`,
  );
  const outcome = [
    ...findings.map(finding),
    ...missed.map(({ id, kind, symptom }) => `  MISSED ${id} (${kind}): ${symptom}`),
    ...falsePasses.map((id) => `  FALSE PASS ${id}`),
  ];
  return [
    `${folder}  ${trial.app} ${trial.ticket}, bugs: ${trial.bugs}`,
    ...(asksForTesting(scored) ? outcome : []),
    ...checks,
  ].join('\n');
}

function armRow(arm, scores) {
  const findings = scores.flatMap((scored) => scored.findings);
  const mean = (name, unit = 1) => {
    const costs = scores.flatMap(({ cost }) => cost?.[name] ?? []);
    return costs.length ? Math.round((10 * sum(costs)) / costs.length / unit) / 10 : '-';
  };
  return [
    arm,
    scores.length,
    share(sum(scores.map(({ found }) => found)), sum(scores.map(({ bugs }) => bugs))),
    share(findings.filter(({ reports }) => reports.length).length, findings.length),
    sum(scores.map(({ falsePasses }) => falsePasses.length)),
    mean('calls'),
    mean('commands'),
    mean('characters'),
    mean('ms', 1000),
  ];
}

/** Each trial's findings and misses, then a Markdown table of the arms. Costs are means per trial. */
export function printScores(scores) {
  const counted = scores.filter(asksForTesting);
  const head = [
    'Arm',
    'Trials',
    'Recall',
    'Precision',
    'False passes',
    'Shell calls',
    'Commands',
    'Characters',
    'Seconds',
  ];
  const arms = [...new Set(counted.map(({ trial }) => trial.arm))];
  const rows = arms.map((arm) =>
    armRow(
      arm,
      counted.filter(({ trial }) => trial.arm === arm),
    ),
  );
  const table = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  return [...scores.map(details), ...(rows.length ? [table] : [])].join('\n\n');
}
