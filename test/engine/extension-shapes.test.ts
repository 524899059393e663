import { expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { refusalOf } from "./scene-of.ts";

const update = () => "success";

test.each([
  ["tasks.dig", { tasks: { dig: update } }, "an object such as { update()"],
  ["tasks.dig", { tasks: { dig: undefined } }, "got undefined"],
  ["tasks.dig.update", { tasks: { dig: { tick: update } } }, "expected a function"],
  ["tasks.dig.update", { tasks: { dig: { async update() {} } } }, "cannot be async"],
  ["tasks.dig.end", { tasks: { dig: { update, end: "now" } } }, "got a string"],
  ["tasks", { tasks: [{ update }] }, "got a list"],
  ["behaviours.nap.priority", { behaviours: { nap: { priority: 0.5 } } }, "got a number"],
  ["behaviours.nap.on.woken", { behaviours: { nap: { priority: update, on: { woken: [] } } } }, "expected a function"],
  ["functions.price", { functions: { price: 3 } }, "expected a function"],
  ["changes.decay", { changes: { decay: {} } }, "got an object"],
  ["planner", { planner: { plan: update } }, "expected a function"],
  ["behaviors", { behaviors: {} }, 'did you mean "behaviours"'],
])("a mistake at %s is refused as it is registered", (path, extensions, advice) => {
  const { errors } = refusalOf(() => createScene({}, extensions));
  expect(errors).toEqual([{ path, message: expect.stringContaining(advice) }]);
});

test("a task may be an instance of a class, with members of its own", () => {
  class Dig {
    depth = 3;
    update() {
      return "success";
    }
  }
  expect(createScene({}, { tasks: { dig: new Dig() }, functions: undefined }).t).toBe(0);
});
