import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    globalSetup: "scripts/build-inspector.ts",
    projects: [
      { test: { name: "client", include: ["test/client/**/*.test.ts"], testTimeout: 60_000, hookTimeout: 60_000 } },
      { test: { name: "inspector", include: ["test/inspector/**/*.test.ts"], testTimeout: 60_000 } },
      {
        test: { name: "engine", include: ["test/{engine,document,space,examples}/**/*.test.ts"], testTimeout: 60_000 },
      },
    ],
  },
});
