import { defineConfig } from 'vitest/config';

// Timeouts only end a hang. No test may depend on how fast the machine is.
const project = (name, include, minutes, exclude = []) => ({
  test: { name, include, exclude, testTimeout: minutes * 60_000, hookTimeout: minutes * 60_000, isolate: false },
});

export default defineConfig({
  test: {
    maxWorkers: 3,
    projects: [
      project('fast', ['test/**/*.test.ts'], 5, ['test/real/**', 'test/long/**', 'test/fixtures/**']),
      project('real', ['test/real/**/*.test.ts'], 10),
      project('long', ['test/long/**/*.test.ts'], 30),
    ],
  },
});
