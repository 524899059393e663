import { startWorker } from "townsfolk/testing";
import { afterAll, expect, test } from "vitest";

const worker = await startWorker();
afterAll(() => worker.stop());

test("a player's farm is made on first use, and the Worker gives Hob his line", async () => {
  const farm = worker.client.scene("farm-ana");
  await farm.agent("hob").offer({ kind: "Greet", source: "ana" });
  await farm.advance(1);
  await worker.settled("farm-ana");
  expect((await farm.agent("hob").get()).blackboard.line).toBe("Morning, ana.");
});
