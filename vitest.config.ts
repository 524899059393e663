import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      {
        test: { name: "engine", include: ["test/{engine,document,space,examples}/**/*.test.ts"], testTimeout: 60_000 },
      },
    ],
  },
});
