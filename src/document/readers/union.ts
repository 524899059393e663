import { oneOf } from "./messages.ts";
import { Fit, type Reader } from "./reader.ts";

/** Reads a value with the branch that fits it best, so that only that branch's errors are reported. */
export function unionReader(branches: Reader[]): Reader {
  const reader: Reader = {
    expected: () => oneOf(branches.map((branch) => branch.expected())),
    placeholder: () => branches[0]?.placeholder(),
    fit: (value, mayWrap) => Math.max(...branches.map((branch) => branch.fit(value, mayWrap))),
    read(value, context) {
      let meant: Reader | undefined;
      let best: number = Fit.none;
      for (const branch of branches) {
        const fit = branch.fit(value, best < Fit.asListOfOne);
        if (fit <= best) continue;
        meant = branch;
        best = fit;
        if (best === Fit.exact) break;
      }
      return meant ? meant.read(value, context) : context.mismatch(reader, value);
    },
  };
  return reader;
}
