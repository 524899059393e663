// Small levels, written in the engine's axes and given in glTF's.

/** A floor or a ramp, which rises along x from one height to another. */
export const floor = ([x0, y0, x1, y1], low = 0, high = low, name = undefined) => ({
  name,
  faces: [
    [
      [x0, y0, low],
      [x0, y1, low],
      [x1, y1, high],
      [x1, y0, high],
    ],
  ],
});

/** A solid that stands on a rectangle of the ground. */
export function box([x0, y0, x1, y1], bottom, top, name = undefined) {
  const [lid] = floor([x0, y0, x1, y1], top).faces;
  const base = lid.map(([x, y]) => [x, y, bottom]);
  const sides = lid.map((corner, i) => [corner, base[i], base[(i + 1) % 4], lid[(i + 1) % 4]]);
  return { name, faces: [lid, base.toReversed(), ...sides] };
}

export function level(...parts) {
  const [positions, indices, groups] = [[], [], []];
  for (const { name, faces } of parts) {
    if (name) groups.push({ name, start: indices.length, count: 6 * faces.length });
    for (const face of faces) {
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => positions.length / 3 + corner));
      positions.push(...face.flatMap(([x, y, z]) => [x, z, y]));
    }
  }
  return { positions, indices, groups };
}

/** The level that some rows of a grid stand for, at a height. Any other character than `.` and `#` names its floor. */
export const levelOfRows = (rows, height = 0) =>
  level(
    ...rows.flatMap((row, y) =>
      [...row].map((cell, x) => {
        const square = [x, y, x + 1, y + 1];
        return cell === "#" ? box(square, height, height + 2.5) : floor(square, height, height, cell !== "." && cell);
      }),
    ),
  );

/** A yard of 20 by 10, a loft 3 m over one corner, and ten stairs down from it that end at x = 13. */
export const house = (loft = 3) =>
  level(
    floor([0, 0, 20, 10]),
    box([0, 0, 8, 4], loft - 0.2, loft),
    ...Array.from({ length: 10 }, (_, i) => box([8 + i / 2, 0, 8.5 + i / 2, 2], 0, (loft * (10 - i)) / 10)),
  );
