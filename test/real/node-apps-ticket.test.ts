import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startNodeRed, startTiddlyWiki } from '../support/node-apps.ts';
import { runTicket, ticketProject } from '../support/tickets.ts';

test.each([
  ['node-red', startNodeRed, /B-1.*400.*200/],
  ['tiddlywiki', startTiddlyWiki, /B-1.*404.*204/],
])('the ticket on %s fails AC6 alone, and the report has the reply', async (application, start, finding) => {
  const server = await start();
  const project = ticketProject(application, {}, `environments:\n  local: { url: "${server.url}" }\n`);
  onTestFinished(() => Promise.all([project.close(), server.close()]));

  const round = await runTicket(project, '--scenarios', 'scenarios.qa.yaml');
  const report = readFileSync(join(project.dir, round.session, '99-report.md'), 'utf8');
  expect(round, report).toMatchObject({
    exit: 1,
    verdicts: { AC1: 'pass', AC2: 'pass', AC3: 'pass', AC4: 'pass', AC5: 'pass', AC6: 'fail' },
    findings: ['B-1 AC6 open'],
  });
  expect(report).toMatch(finding);
});
