import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createConnection } from "node:net";
import { join } from "node:path";

const isListening = (port: number) =>
  new Promise<boolean>((resolve) => {
    const socket = createConnection(port, "127.0.0.1", () => {
      socket.destroy();
      resolve(true);
    });
    socket.on("error", () => resolve(false));
  });

/** Two servers must not share storage, so a second server gets a subfolder while the first is running. */
export async function claimStateDir(folder: string, port: number): Promise<string> {
  const ownerFile = join(folder, "port");
  const owner = existsSync(ownerFile) ? Number(readFileSync(ownerFile, "utf8")) : 0;
  if (owner && owner !== port && (await isListening(owner))) return join(folder, `port-${port}`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(ownerFile, String(port));
  return folder;
}

/** Reads or generates the server's key. The key's folder has its own .gitignore, since STATE_DIR may be anywhere. */
export function keyIn(stateDir: string): string {
  const folder = join(stateDir, "secret");
  const file = join(folder, "key");
  if (!existsSync(file)) {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ".gitignore"), "*\n");
    writeFileSync(file, randomBytes(24).toString("hex"), { mode: 0o600 });
  }
  return readFileSync(file, "utf8").trim();
}
