# Copy this to .github/workflows/qa.yml. It needs Proofmark among the project's devDependencies, and a profile whose
# environment has a start command. docs/ci.md in the package explains it.
name: QA

on:
  pull_request:
  workflow_dispatch:
    inputs:
      task:
        description: A tracker URL or key, a file, or text
        required: true

permissions:
  contents: read

concurrency:
  group: qa-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  # A pull request whose description has a line "QA: TASK" replays that task's recorded scenarios, with no model.
  retest:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - name: Check the sessions
        run: npx --no-install proofmark check
      - name: Retest
        env:
          # The description is someone's text, so it reaches the shell only as a variable.
          DESCRIPTION: ${{ github.event.pull_request.body }}
          # Name each secret of the profile here, and in the other job.
          APP_PASSWORD: ${{ secrets.APP_PASSWORD }}
        run: |
          task=$(tr -d '\r' <<< "$DESCRIPTION" | sed -n '/^QA: */{s///p;q}')
          if [ -z "$task" ]; then
            echo '::warning::The description has no line "QA: TASK", so nothing was retested.'
          else
            npx --no-install proofmark run --agent none -- "$task"
          fi
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: qa-retest
          path: docs/test-sessions

  # Started by hand: an agent tests a task. Commit the artifact's files to have its scenarios replay from then on.
  round:
    if: github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npm install --global @anthropic-ai/claude-code
      - name: Test the task
        env:
          TASK: ${{ inputs.task }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          APP_PASSWORD: ${{ secrets.APP_PASSWORD }}
        run: npx --no-install proofmark run --agent claude --max-minutes 30 --max-usd 10 -- "$TASK"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: qa-round
          include-hidden-files: true
          path: |
            docs/test-sessions
            .qa/sessions
