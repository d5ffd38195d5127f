import type { Part } from './part.ts';
import { accountPart } from './parts/account.ts';
import { approvalsPart } from './parts/approvals.ts';
import { automationPart } from './parts/automation.ts';
import { casesPart } from './parts/cases.ts';
import { coveragePart } from './parts/coverage.ts';
import { discoveriesPart } from './parts/discoveries.ts';
import { doubtsPart } from './parts/doubts.ts';
import { findingsPart } from './parts/findings.ts';
import { judgmentsPart } from './parts/judgments.ts';
import { memoryPart } from './parts/memory.ts';
import { objectionsPart } from './parts/objections.ts';
import { observationsPart } from './parts/observations.ts';
import { planPart } from './parts/plan.ts';
import { requirementsPart } from './parts/requirements.ts';
import { retroPart } from './parts/retro.ts';
import { reviewPart } from './parts/review.ts';
import { trackerPart } from './parts/tracker.ts';

/** Keys of a submitted document are taken in this order, and hooks run in it. No part may import this file. */
export const PARTS: Part[] = [
  requirementsPart,
  planPart,
  casesPart,
  coveragePart,
  judgmentsPart,
  approvalsPart,
  findingsPart,
  objectionsPart,
  observationsPart,
  discoveriesPart,
  doubtsPart,
  accountPart,
  automationPart,
  memoryPart,
  retroPart,
  trackerPart,
  reviewPart,
];
