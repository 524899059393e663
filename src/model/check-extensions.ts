import { Problems, pathTo } from "../core/problems.ts";
import { nearestName, quote } from "../core/suggest.ts";
import type { Extensions } from "./extensions.ts";

const SECTIONS = ["tasks", "functions", "behaviours", "changes", "planner"];

type Members = Record<string, unknown>;

const isMembers = (value: unknown): value is Members =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function describe(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  return Array.isArray(value) ? "a list" : typeof value === "object" ? "an object" : `a ${typeof value}`;
}

/**
 * Throws a `Refusal` if users' code has the wrong shape, which would otherwise show only when an agent first ran it.
 * Extra members are allowed, since a task may be an instance of a class.
 */
export function checkExtensions(extensions: Extensions): void {
  const problems = new Problems();
  const expected = (path: string, what: string, value: unknown) =>
    problems.error(path, `expected ${what}, and got ${describe(value)}`);

  const checkFunction = (value: unknown, path: string) => {
    if (typeof value !== "function") expected(path, "a function", value);
    else if (value.constructor?.name === "AsyncFunction")
      problems.error(path, "it cannot be async; use an `order` for work that takes real time");
  };
  const checkEach = (section: unknown, path: string, check: (value: unknown, path: string) => void) => {
    if (isMembers(section)) for (const [name, value] of Object.entries(section)) check(value, pathTo(path, name));
    else if (section) expected(path, "an object with an entry for each name", section);
  };
  const withMethods = (required: string, optional: string[]) => (value: unknown, path: string) => {
    const members = Object(value) as Members;
    if (!isMembers(value) && !members[required])
      return expected(path, `an object such as { ${required}() { … } }`, value);
    for (const name of [required, ...optional.filter((each) => members[each])])
      checkFunction(members[name], pathTo(path, name));
  };

  checkEach(extensions.tasks, "tasks", withMethods("update", ["start", "end"]));
  checkEach(extensions.behaviours, "behaviours", (value, path) => {
    withMethods("priority", ["activate", "deactivate", "idle"])(value, path);
    checkEach(Object(value).on, pathTo(path, "on"), checkFunction);
  });
  checkEach(extensions.functions, "functions", checkFunction);
  checkEach(extensions.changes, "changes", checkFunction);
  if (extensions.planner) checkFunction(extensions.planner, "planner");
  for (const key of Object.keys(extensions)) {
    const meant = !SECTIONS.includes(key) && nearestName(key, SECTIONS);
    if (meant && !(meant in extensions))
      problems.error(key, `no kind of extension ${quote(key)}; did you mean ${quote(meant)}?`);
  }
  problems.refuseIfAny();
}
