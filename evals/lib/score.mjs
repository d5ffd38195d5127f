// Compares what an agent reported with the answer key.

const wordsOf = (text) =>
  new Set(
    String(text ?? '')
      .toLowerCase()
      .match(/[\p{L}\d]+/gu),
  );
const plainId = (id) =>
  String(id ?? '')
    .toLowerCase()
    .replace(/[^a-z\d]/g, '');

/** The key's criteria that a reported one stands for: by the ticket's own id, or else by their words. */
function criteriaFor({ id, quote }, key, ticket) {
  const named = Object.keys(key).filter(
    (known) => /\d/.test(known) && ticket.includes(known) && plainId(known) === plainId(id),
  );
  if (named.length) return named;
  // A Gherkin scenario's name may have been given as its id.
  const reported = wordsOf(/\d/.test(id ?? '') ? quote : `${id ?? ''} ${quote ?? ''}`);
  const overlaps = Object.entries(key).map(([known, text]) => {
    const own = wordsOf(text);
    const shared = [...own].filter((word) => reported.has(word)).length;
    return { known, whole: shared / own.size, part: shared / Math.min(own.size, reported.size) };
  });
  const contained = overlaps.filter(({ whole }) => whole >= 0.9);
  const best = overlaps
    .sort((one, other) => other.part - one.part)
    .slice(0, 1)
    .filter(({ part }) => part >= 0.6);
  return (contained.length ? contained : best).map(({ known }) => known);
}

/** A finding reports a bug if it shows the bug's signs under a criterion that the bug breaks. */
function bugsFor(finding, criteria, bugs) {
  const signed = bugs.filter(({ signs }) => new RegExp(signs, 'i').test(finding.text));
  // With no criterion to go by, only signs that point to one bug count.
  if (criteria.length === 0) return signed.length === 1 ? signed : [];
  return signed.filter(({ breaks }) => breaks.some((id) => criteria.includes(id)));
}

/**
 * `bugs` are those of the ticket that were on. `labels` overrule the matching, by finding: a bug's id or a list of them,
 * `real` for a true defect that nobody planted, or `false`.
 */
export function score({ criteria, findings }, { key, ticket, bugs, labels = {} }) {
  const reported = criteria.map((criterion) => ({ ...criterion, known: criteriaFor(criterion, key, ticket) }));
  const judged = findings.map((finding) => {
    const { criterion } = finding;
    const under = criterion ? reported.find(({ id, quote }) => [id, quote].includes(criterion)) : undefined;
    const known = under?.known ?? criteriaFor({ id: criterion, quote: criterion }, key, ticket);
    const labelled = Object.hasOwn(labels, finding.id);
    const reports = labelled
      ? [labels[finding.id]].flat().filter(Boolean)
      : bugsFor(finding, known, bugs).map(({ id }) => id);
    return { ...finding, reports, labelled };
  });
  const missed = bugs.filter(({ id }) => !judged.some(({ reports }) => reports.includes(id)));
  const passed = (id) => {
    const verdicts = reported.filter(({ known }) => known.includes(id)).map(({ verdict }) => verdict);
    return verdicts.length > 0 && verdicts.every((verdict) => verdict === 'pass');
  };
  return {
    bugs: bugs.length,
    found: bugs.length - missed.length,
    missed: missed.map(({ id, kind, symptom }) => ({ id, kind, symptom })),
    findings: judged,
    falsePasses: [...new Set(missed.flatMap(({ breaks }) => breaks))].filter(passed),
  };
}
