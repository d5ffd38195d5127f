import { STAGES, TRANSITIONS, type Transition } from './table.ts';

/** The transition table as a page of the manual. */
export function pipelinePage(): string {
  const rows: [string, Transition][] = Object.entries(TRANSITIONS);
  const arrows = rows.flatMap(([name, { from, to }]) => {
    const source = name === 'start' || name === 'object' ? from.at(-1) : from[0];
    return to ? [`  ${source} --> ${to}: ${name}`] : [];
  });
  const table = rows.map(([name, { from, roles, does }]) => {
    const stages = from.length === STAGES.length ? 'any' : from.join(', ');
    return `| \`${name}\` | ${does} | ${stages} | ${roles.join(', ') || 'the tool'} |`;
  });
  return `# The pipeline

Generated from \`src/pipeline/table.ts\`. A round stands at the first stage that has a gap, and passes by itself through
those that have none. Each journal event names its transition. [Rounds](rounds.md) explains the gates.

\`\`\`mermaid
stateDiagram-v2
  [*] --> task: start
${arrows.join('\n')}
\`\`\`

| Transition | Is to | At the stages | By |
|---|---|---|---|
${table.join('\n')}
`;
}
