import { type Finding, isOpen, scenarioOf } from '../../session/state.ts';
import { clip } from '../../support/text.ts';
import type { CaptionKey } from '../captions.ts';
import { cellOf, wholeCell } from '../cell.ts';
import { byPriority, contrastOf, endingOf, notesOf, shownStatus, symptomOf } from '../facts/findings.ts';
import { requirementFacts } from '../facts/requirements.ts';
import { capitalised, sentence } from '../facts/wording.ts';
import { blocks, bullets, field, joined, type Part, section, table, text } from '../markdown.ts';
import { proofOf, violatedClause } from './finding.ts';
import { inTracker } from './services.ts';
import { pictureLink, pictureOf, type View } from './view.ts';

const nameOf = ({ id, priority }: Finding): string => `**${text(id)} · ${priority}**`;

function details(finding: Finding, view: View): string {
  const { state, c, linkTo } = view;
  const whole = wholeCell(finding, c);
  const files = finding.scenarios.flatMap((id) => {
    const file = scenarioOf(state, id)?.file;
    return file ? linkTo(id, file) : [];
  });
  return section(
    3,
    text(`${finding.id}. ${clip(symptomOf(finding, c), 200)}`),
    whole !== cellOf(finding, c) && whole,
    field(c('requirement'), violatedClause(state, finding)),
    proofOf(finding, c),
    pictureOf(finding, view),
    field(c('scenario'), files.join(', ')),
    inTracker(finding, view),
  );
}

/** A table of findings, and under it the steps for each. */
function tabled(findings: Finding[], view: View): Part {
  const { state, c } = view;
  const rows = findings.map((finding) => {
    const notes = sentence(capitalised(notesOf(state, finding, c).join('; ')));
    const about = joined(' ', nameOf(finding), text(notes), text(endingOf(finding, c)));
    return [about, text(finding.requirement ?? '—'), cellOf(finding, c)];
  });
  const head = [c('finding'), c('requirement'), c('finding.description')].map(text);
  return blocks(table(head, rows), ...findings.map((finding) => details(finding, view)));
}

/** Requirements that fail with no finding to tell of it. */
function untold({ state, c }: View): Part {
  const failing = requirementFacts(state, c).filter(
    ({ verdict, findings, failures }) => verdict === 'fail' && (failures.length > 0 || findings.length === 0),
  );
  return bullets(
    failing.map(({ id, text: quote, failures, labels }) => {
      const told = [`${c('verdict.fail')}: ${sentence(quote)}`, ...failures, ...labels.map(capitalised).map(sentence)];
      return `**${text(id)}** ${text(told.join(' '))}`;
    }),
  );
}

/** The report's sections on findings, each finding in exactly one. */
export function findingSections(view: View): string {
  const { state, c } = view;
  const findings = byPriority(state.findings);
  const having = (status: ReturnType<typeof shownStatus>): Finding[] =>
    findings.filter((finding) => shownStatus(finding) === status);
  const open = findings.filter(isOpen);
  const ended = (finding: Finding): string => {
    const clause = finding.requirement ? `(${finding.requirement}) ` : '';
    const old = finding.oldIds.length ? ` (${c('label.old-id', { ids: finding.oldIds.join(', ') })})` : '';
    return `${nameOf(finding)}${old} ${text(`${clause}${sentence(symptomOf(finding, c))} ${endingOf(finding, c)}`)}`;
  };
  const fixed = (finding: Finding): string => {
    const was = joined(' ', text(clip(contrastOf(finding, c), 500)), pictureLink(finding, view));
    return joined('\n', ended(finding), was && bullets([was]));
  };
  const titled = (key: CaptionKey, ...body: Part[]): string => section(2, text(c(key)), ...body);
  return blocks(
    titled(
      'findings',
      untold(view),
      tabled(
        open.filter(({ requirement }) => requirement !== null),
        view,
      ),
    ),
    titled(
      'findings.no-clause',
      tabled(
        open.filter(({ requirement }) => requirement === null),
        view,
      ),
    ),
    titled('findings.closed', tabled(having('closed-by-decision'), view)),
    titled('findings.awaiting', tabled(having('awaiting-decision'), view)),
    titled('findings.fixed', bullets(having('fixed').map(fixed))),
    titled('findings.merged', bullets(having('merged').map(ended))),
    titled('findings.withdrawn', bullets(having('withdrawn').map(ended))),
  );
}
