import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/prepare.ts',
    setupFiles: 'tests/support/seed-properties.ts',
    // Most tests wait on another process, so one for each core is not too many.
    maxWorkers: '100%',
    // Generous, since no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { requireAssertions: true, poll: { timeout: 20_000 } },
  },
});
