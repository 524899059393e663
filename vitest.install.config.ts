import { defineConfig } from "vitest/config";

// Apart from `npm test`, which needs no registry.
export default defineConfig({
  test: { include: ["test/install/*.test.ts"], testTimeout: 900_000, hookTimeout: 300_000 },
});
