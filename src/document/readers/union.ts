import { Fit, type Reader } from "./reading.ts";
import { oneOf } from "./wording.ts";

/** Reads a value as the branch that its form suits best, so that its errors are those of the branch that was meant. */
export function unionReader(branches: Reader[]): Reader {
  const reader: Reader = {
    expected: () => oneOf(branches.map((branch) => branch.expected())),
    standIn: () => branches[0]?.standIn(),
    fit: (value, mayWrap) => Math.max(...branches.map((branch) => branch.fit(value, mayWrap))),
    read(value, reading) {
      let meant: Reader | undefined;
      let best: number = Fit.none;
      for (const branch of branches) {
        const fit = branch.fit(value, best < Fit.asListOfOne);
        if (fit <= best) continue;
        meant = branch;
        best = fit;
        if (best === Fit.exact) break;
      }
      return meant ? meant.read(value, reading) : reading.mismatch(reader, value);
    },
  };
  return reader;
}
