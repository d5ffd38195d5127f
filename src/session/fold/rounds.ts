import type { JournalEvent } from '../events.ts';
import type { Round } from '../state.ts';
import { type Folds, put } from './folds.ts';

export const newRound = ({ data, round, at }: JournalEvent<'round-opened'>, number: number): Round => ({
  ...data,
  key: round,
  number,
  openedAt: at,
  leases: [],
  plan: [],
  runs: [],
  explored: [],
  revisions: [],
  dropped: [],
  notCovered: [],
  explained: [],
  sourceChecks: [],
  handChecks: [],
  questions: [],
  discoveries: [],
  reviews: [],
  irreversible: [],
  objections: [],
});

/** Without case, spacing and the marks that only a typist would change. */
const wordsIn = (quote: string): string => quote.toLowerCase().replace(/[\s*_`"'“”«»]|[.,;:](?!\d)/g, '');

export const roundFolds: Folds = {
  preflight({ round }, preflight) {
    round.preflight = preflight;
    round.build = preflight.build ?? round.build;
  },
  requirement({ requirements, round }, data) {
    const known = requirements.find(({ id }) => id === data.id);
    if (!known) return void requirements.push({ ...data });
    if (known.quote !== data.quote) {
      known.changed = { round: round.number, from: known.quote };
      known.dismissed = undefined;
      known.outdated ||= wordsIn(known.quote) !== wordsIn(data.quote);
    }
    known.quote = data.quote;
    known.channel = data.channel ?? known.channel;
  },
  'requirement-dismissed'({ requirements }, { id, reason }) {
    for (const requirement of requirements) if (requirement.id === id) requirement.dismissed = reason;
  },
  'requirements-graded'({ round }, grade) {
    round.grade = grade;
  },
  'lease-issued'({ round }, { lease, holder, brief, share }) {
    put(round.leases, { id: lease, role: holder, brief, share, ended: false }, ({ id }) => id === lease);
  },
  'lease-ended'({ round }, { lease: id }) {
    for (const lease of round.leases) if (lease.id === id) lease.ended = true;
  },
  planned({ round }, { items }) {
    for (const item of items) put(round.plan, item, ({ id }) => id === item.id);
  },
  explored({ round }, explored) {
    put(round.explored, explored, ({ number }) => number === explored.number);
  },
  'not-covered'({ round }, { requirement, reason }) {
    round.notCovered = round.notCovered.filter((other) => other.requirement !== requirement);
    if (reason) round.notCovered.push({ requirement, reason });
  },
  doubts({ round }, { doubts }, { lease }) {
    const others = (round.doubts ?? []).filter((doubt) => doubt.lease !== lease);
    round.doubts = [...others, ...doubts.map((doubt) => ({ ...doubt, lease }))];
  },
  explained({ round }, explained) {
    put(round.explained, explained, ({ kind }) => kind === explained.kind);
  },
  'source-verified'({ round }, check) {
    put(round.sourceChecks, check, ({ requirement, file }) => requirement === check.requirement && file === check.file);
  },
  'hand-checks'({ round }, { checks }) {
    round.handChecks = checks;
  },
  questions({ round }, { questions }) {
    round.questions = questions;
  },
  goal({ round }, goal) {
    round.goal = goal;
  },
  discovery({ round }, { text }, { lease }) {
    round.discoveries.push({ text, lease });
  },
  reviewed({ round }, { subject, items }, { role }) {
    round.reviews.push({ subject, independent: role === 'reviewer', items: items.map((item) => ({ ...item })) });
  },
  'review-answered'({ round }, { id, answer }) {
    for (const item of round.reviews.flatMap(({ items }) => items)) if (item.id === id) item.answer = answer;
  },
  irreversible({ round }, data) {
    const known = round.irreversible.find(({ step }) => step === data.step);
    put(round.irreversible, { ...known, ...data }, (other) => other === known);
  },
  objection({ round }, objection) {
    round.objections.push({ ...objection });
    round.deliveredAt = undefined;
    round.wrappedUpAt = undefined;
  },
  'objection-settled'({ round }, settled) {
    for (const objection of round.objections) if (objection.id === settled.id) Object.assign(objection, settled);
  },
  delivered({ round }, _, { at }) {
    round.deliveredAt = at;
  },
  'wrapped-up'({ round }, _, { at }) {
    round.wrappedUpAt = at;
  },
};
