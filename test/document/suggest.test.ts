import { expect, test } from "vitest";
import { nearestName, unknownName } from "../../src/core/suggest.ts";

const kinds = ["WatchPerformer", "ServeCustomer", "Wave"];

test.each([
  ["ServeCustmer", "ServeCustomer"],
  ["servecustomer", "ServeCustomer"],
  ["serve_customer", "ServeCustomer"],
  ["Wvae", "Wave"],
  ["Watch", "WatchPerformer"],
  ["Explode", undefined],
  ["", undefined],
])("%j is nearest to %j", (written, nearest) => {
  expect(nearestName(written, kinds)).toBe(nearest);
});

test("a slip is found among 20,000 names", () => {
  const ids = Array.from({ length: 20_000 }, (_, i) => `commuter${i}`);
  expect(nearestName("comuter19876", new Set(ids))).toBe("commuter19876");
  expect(nearestName("Mraa", [...ids, "mara"])).toBe("mara");
});

test("an unknown name is given as written, with the one that was meant", () => {
  expect(unknownName("interrupt kind", "ServeCustmer", kinds)).toBe(
    'no interrupt kind "ServeCustmer"; did you mean "ServeCustomer"?',
  );
});

test("when nothing is close, a few names are listed, nearest first", () => {
  expect(unknownName("job", "cook", ["fisherman", "clerk"])).toBe(
    'no job "cook", and nothing close to it; there are "clerk", "fisherman"',
  );
  expect(unknownName("job", "cook", [..."abcdefgh"]).match(/"\w"/g)).toHaveLength(5);
});

test("when there are no names, it says so", () => {
  expect(unknownName("job", "cook", [])).toBe('no job "cook"; none is declared');
});

test("long or awkward text stays short and on one line", () => {
  expect(unknownName("job", `\n"${"x".repeat(1e6)}`, ["cook"])).toMatch(/^.{1,150}$/);
});

test("a name that differs only in how its accents are encoded is not offered as if it were another", () => {
  expect(unknownName("agent", "zoe\u0308", ["zo\u00eb"])).toContain("accents encoded another way");
});
