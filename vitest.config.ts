import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** Left to `npm run test:stress`, so that `npm test` takes under five minutes. */
const STRESS = ["test/robust/{limits,runaways,crashes}.test.ts", "test/robust/{fuzz,simulation}/*.test.ts"];

export default defineConfig({
  test: {
    globalSetup: "scripts/build-inspector.ts",
    // Many tests wait on workerd or a timer, so there are more workers than cores.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          name: "host",
          include: ["test/host/**/*.test.ts", "test/robust/served/*.test.ts"],
          globalSetup: "test/host/support/setup.ts",
          env: { WRANGLER_SEND_METRICS: "false", WRANGLER_HIDE_BANNER: "true", CLOUDFLARE_CF_FETCH_ENABLED: "false" },
          testTimeout: 120_000,
        },
      },
      {
        test: {
          name: "package",
          include: ["test/{package,author,cli,docs}/*.test.ts"],
          globalSetup: "test/package/stage.ts",
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      { test: { name: "client", include: ["test/client/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 } },
      { test: { name: "robust", include: ["test/robust/*.test.ts"], exclude: STRESS, testTimeout: 120_000 } },
      { test: { name: "stress", include: STRESS, testTimeout: 120_000 } },
      { test: { name: "inspector", include: ["test/inspector/**/*.test.ts"], testTimeout: 60_000 } },
      {
        test: {
          name: "engine",
          include: ["test/{engine,properties,document,space,examples}/**/*.test.ts"],
          isolate: false,
          testTimeout: 60_000,
        },
      },
    ],
  },
});
