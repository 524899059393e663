import { defineConfig } from "vitest/config";

// Apart from `npm test`, which needs no browser.
export default defineConfig({
  test: {
    include: ["test/browser/**/*.test.ts"],
    globalSetup: "scripts/build-inspector.ts",
    // Each file runs a Chromium and a workerd.
    fileParallelism: false,
    testTimeout: 240_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
