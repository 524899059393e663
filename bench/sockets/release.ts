import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const RELEASE_0_1_0 = "5c10804";

/** Checks the Worker of 0.1.0 out of Git's history, with no inspector, for as long as `use` takes. */
export async function withFirstRelease<T>(use: (root: string) => Promise<T>): Promise<T> {
  const root = mkdtempSync(join(tmpdir(), "townsfolk-0.1.0-"));
  try {
    execFileSync("git", ["archive", "--output", join(root, "release.tar"), RELEASE_0_1_0]);
    execFileSync("tar", ["-xf", "release.tar"], { cwd: root });
    symlinkSync(resolve("node_modules"), join(root, "node_modules"));
    writeFileSync(join(root, "workers/inspector/files.generated.js"), 'export const files = {}, version = "";');
    return await use(root);
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
