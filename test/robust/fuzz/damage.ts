import fc from "fast-check";

/** `FUZZ_RUNS=100000 FUZZ_SEED=1` searches for longer, and elsewhere. */
export const runs = (quick: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 8),
  numRuns: Number(process.env.FUZZ_RUNS ?? quick),
});

const NUMBERS = [0, -1, 1, 2, 0.5, 1e-9, 1e-300, 1e9, -1e9, 1e10, 1e15, 2 ** 31, 2 ** 53, 1e308, -1e308];
const NAMES = ["", " ", "self", "constructor", "__proto__", "toString", "length", "0", "a.b", "a[0]", "店主", "\ud800"];
const EXPRESSIONS = ["1 / 0", "-1", "'x'", "[]", "[self]", "[1e9, -1e9]", "null", "random()", "met", "time", "target"];
const SHAPES = [null, true, false, [], {}, [[]], [null], [0, 0], [1e9, 1e9], { x: 1 }, "x".repeat(200)];

const isCollection = (value) => typeof value === "object" && value !== null;

const membersOf = (value, path = "") =>
  Object.keys(isCollection(value) ? value : {}).flatMap((key) => [
    [value, key, path],
    ...membersOf(value[key], `${path}/${key}`),
  ]);

/** Defines the key, so that `__proto__` is one like any other. */
const put = (parent, key, value) =>
  Object.defineProperty(parent, key, { value, enumerable: true, writable: true, configurable: true });

const remove = (parent, key) => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]);

const kindOf = (value) => (Array.isArray(value) ? "list" : typeof value);

/** Most keep a value's type, since those get past the schema and into the engine. */
const EDITS = {
  remove: ([parent, key]) => remove(parent, key),
  replace: ([parent, key], pick) => put(parent, key, pick([...SHAPES, ...NUMBERS, ...NAMES])),
  stretch: ([parent, key], pick) =>
    put(parent, key, pick(typeof parent[key] === "number" ? NUMBERS : [...NAMES, ...EXPRESSIONS])),
  borrow([parent, key], pick, donors) {
    const alike = donors.map(([from, name]) => from[name]).filter((value) => kindOf(value) === kindOf(parent[key]));
    put(parent, key, pick(alike) ?? null);
  },
  graft([parent, key], pick, donors) {
    const [from, name] = pick(donors.filter(([from]) => kindOf(from) === kindOf(parent))) ?? [parent, key];
    put(parent, Array.isArray(parent) ? parent.length : name, structuredClone(from[name]));
  },
  rename([parent, key], pick) {
    if (Array.isArray(parent)) return;
    const value = parent[key];
    remove(parent, key);
    put(parent, pick(NAMES), value);
  },
};

const evenly = fc.noBias(fc.nat(1_000_000));
const edit = fc.tuple(fc.noBias(fc.constantFrom(...Object.keys(EDITS))), evenly, evenly);

/** Gives `{ document }`: a good one with a part or two removed, changed, or taken from `donor`. It prints as its edits. */
export function damaged(good, donor = good) {
  const donors = membersOf(donor);
  return fc.array(edit, { minLength: 1, maxLength: 2 }).map((edits) => {
    const copy = structuredClone(good);
    const notes = edits.map(([kind, where, which]) => {
      const members = membersOf(copy);
      if (members.length === 0) return "nothing was left";
      const [parent, key, path] = members[where % members.length];
      EDITS[kind]([parent, key], (choices) => structuredClone(choices[which % choices.length]), donors);
      return `${kind} ${path}/${key}, leaving ${JSON.stringify(parent).slice(0, 400)}`;
    });
    return { document: JSON.parse(JSON.stringify(copy)), [fc.toStringMethod]: () => notes.join("\n") };
  });
}
