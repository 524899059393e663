import { expect, test, vi } from "vitest";
import { Progress } from "../../src/cli/progress.ts";

function drawn(total, ...times) {
  const bars = [];
  vi.stubGlobal("process", { stderr: { isTTY: true, write: (text) => bars.push(text.split(" ")[1]) } });
  const progress = new Progress(total);
  for (const t of times) progress.show(t);
  vi.unstubAllGlobals();
  return bars;
}

test("the bar is drawn only when it has grown", () => {
  expect(drawn(200, 0, 1, 100, 101, 200)).toEqual(["0%", "50%", "100%"]);
});

test("the bar stops at its end, when the last tick is past it", () => {
  expect(drawn(0.01, 0, 0.1)).toEqual(["0%", "100%"]);
  expect(drawn(0, 0)).toEqual(["100%"]);
});
