#!/bin/sh
# One test file for a guard. It stops at the first failure, and keeps the compiled modules for the next break.
exec node_modules/.bin/vitest run --project fast --bail 1 \
  --experimental.fsModuleCache --experimental.fsModuleCachePath .cache/vitest "$@"
