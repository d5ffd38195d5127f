# Each of this repository's rules, with the deliberate breaks that its guard must notice: `node dist/qa.cjs guards`.
setup: node scripts/build.mjs
guards:
  - promise: A step out of order is refused
    command: sh .qa/vitest.sh test/round/no-false-pass.test.ts -t "out of order"
    files: [test/round/no-false-pass.test.ts]
    breaks:
      - { file: src/pipeline/permit.ts, replace: "from.includes(stage)", with: "true" }

  - promise: A scenario with no check, or with an unread write, gives no pass
    command: sh .qa/vitest.sh test/round/no-false-pass.test.ts -t "unchecked or unread"
    files: [test/round/no-false-pass.test.ts]
    breaks:
      - { file: src/scenario/read/scenarios.ts, replace: "!steps.some(isCheck)", with: "false" }
      - { file: src/pipeline/execute/acceptance.ts, replace: "unreadWrite(result)", with: "undefined" }

  - promise: A red scenario cannot be edited to fit, in its expected value, its input or its actor
    command: sh .qa/vitest.sh test/round/revision.test.ts
    files: [test/round/revision.test.ts]
    breaks:
      - { file: src/pipeline/execute/revision.ts, replace: "taken: false, needs: 'why'", with: "taken: true" }
      - { file: src/pipeline/execute/stated-values.ts, replace: "EXPECTED.flatMap(", with: "[].flatMap(" }
      - { file: src/pipeline/execute/stated-values.ts, replace: "SENT.flatMap(", with: "[].flatMap(" }
      - { file: src/pipeline/execute/stated-values.ts, replace: "leaves(as, 'input')", with: "[]" }

  - promise: A round waits at each gate until it is settled
    command: sh .qa/vitest.sh test/round/gates.test.ts
    files: [test/round/gates.test.ts]
    breaks:
      - { file: src/pipeline/parts/requirements.ts, replace: "requirementsOf(state).length > 0", with: "true" }
      - { file: src/pipeline/parts/plan.ts, replace: "round.review !== 'full'", with: "true" }
      - { file: src/pipeline/parts/cases.ts, replace: "profile.cases !== 'upfront'", with: "profile" }
      - { file: src/pipeline/parts/coverage.ts, replace: "return 'has no scenario'", with: "return undefined" }
      - { file: src/pipeline/parts/judgments.ts, replace: ".filter(awaitsJudgment)", with: ".slice(0, 0)" }
      - {
          file: src/pipeline/parts/approvals.ts,
          replace: ".filter(({ status }) => status === 'sent')",
          with: ".slice(0, 0)",
        }
      - { file: src/pipeline/parts/findings.ts, replace: "one.wordedBy === 'tool'", with: "false" }
      - { file: src/pipeline/parts/objections.ts, replace: "!finding && !lesson", with: "false" }
      - { file: src/pipeline/parts/observations.ts, replace: "!done.includes(kind)", with: "false" }
      - { file: src/pipeline/parts/doubts.ts, replace: "gaps: doubtGaps", with: "gaps: () => []" }
      - { file: src/pipeline/parts/account.ts, replace: "gaps: goalGaps", with: "gaps: () => []" }
      - { file: src/pipeline/parts/automation.ts, replace: "when === 'always'", with: "when === 'never'" }
      - { file: src/pipeline/parts/review.ts, replace: "[...open, ...due]", with: "open" }
      - { file: src/pipeline/parts/retro.ts, replace: "answer === undefined", with: "false" }

  - promise: A round takes nothing on a word alone
    command: sh .qa/vitest.sh test/round/gates.test.ts
    files: [test/round/gates.test.ts]
    breaks:
      - { file: src/pipeline/parts/requirements.ts, replace: "!isQuoted(state.task, quote)", with: "false" }
      - { file: src/pipeline/parts/requirements.ts, replace: "!failing.some(", with: "![].some(" }
      - { file: src/pipeline/parts/cases.ts, replace: "!isQuoted(state.task, source)", with: "false" }
      - { file: src/pipeline/parts/coverage.ts, replace: "recorded.redIn !== undefined", with: "false" }
      - { file: src/pipeline/parts/coverage.ts, replace: "!== 'static'", with: "=== 'none'" }
      - { file: src/pipeline/parts/approvals.ts, replace: "agent === 'chat'", with: "agent !== 'none'" }
      - { file: src/pipeline/parts/findings/status.ts, replace: "case 'fixed'", with: "case 'mended'" }
      - { file: src/pipeline/parts/objections.ts, replace: "!rechecked", with: "false" }
      - { file: src/pipeline/parts/account.ts, replace: "data.status !== 'met'", with: "true" }
      - { file: src/pipeline/parts/memory.ts, replace: "await holdsSecret(", with: "false && holdsSecret(" }

  - promise: No verdict is better than its evidence
    command: sh .qa/vitest.sh test/round/verdicts.test.ts
    files: [test/round/verdicts.test.ts]
    breaks:
      - { file: src/session/verdicts.ts, replace: "!isAwaited(run)", with: "false" }
      - { file: src/session/verdicts.ts, replace: "isOpen(finding) || ", with: "" }
      - { file: src/session/verdicts.ts, replace: "whole ? 'pass' : 'partial'", with: "'pass'" }
      - { file: src/session/verdicts.ts, replace: "if (all('pass'))", with: "if (!all('not-covered'))" }
      - { file: src/session/verdicts.ts, replace: "requirements.length === 0", with: "false" }
      - { file: src/session/fold/scenarios.ts, replace: "earlier?.outcome !== 'fail'", with: "true" }

  - promise: The merge gate opens only for a pass on this build, and an independent review
    command: sh .qa/vitest.sh test/services/gate-rules.test.ts
    files: [test/services/gate-rules.test.ts]
    breaks:
      - {
          file: src/pipeline/gate/decide.ts,
          replace: "if (verdict === 'pass')",
          with: "if (verdict !== 'inconclusive')",
        }
      - { file: src/pipeline/gate/decide.ts, replace: "if (verdict === 'pass')", with: "if (verdict !== 'partial')" }
      - { file: src/pipeline/gate/decide.ts, replace: "build === round.build.id", with: "true" }
      - { file: src/pipeline/gate/decide.ts, replace: "skip && verdict !== 'fail'", with: "skip" }
      - { file: src/pipeline/gate/decide.ts, replace: "!isAuthor(by, authors)", with: "true" }

  - promise: Secrets are masked by value, by name and by shape
    command: sh .qa/vitest.sh test/secrets/masker.test.ts
    files: [test/secrets/masker.test.ts]
    breaks:
      - { file: src/secrets/masker.ts, replace: "...this.known(captured),", with: "" }
      - { file: src/secrets/masker.ts, replace: "!isSecretName(key)", with: "true" }
      - { file: src/secrets/masker.ts, replace: "findSecrets(captured)", with: "[]" }

  - promise: A text is masked before it is cut
    command: sh .qa/vitest.sh test/secrets/captured.test.ts
    files: [test/secrets/captured.test.ts]
    breaks:
      - {
          file: src/runner/captured.ts,
          replace: "const masked = ",
          with: "text = text.slice(0, limit); const masked = ",
        }

  - promise: A folder imports only those below it
    command: node_modules/.bin/depcruise src --config .dependency-cruiser.cjs
    files: [.dependency-cruiser.cjs]
    breaks:
      - { file: src/support/text.ts, append: "import type { Task } from '../model/task.ts';" }
      - { file: src/session/verdicts.ts, append: "import '../pipeline/table.ts';" }
