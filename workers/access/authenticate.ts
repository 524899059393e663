import { HostRefusal } from "../core/failure.ts";
import type { VerifiedToken } from "../core/protocol.ts";
import type { Settings } from "../core/settings.ts";
import { constantTimeEqual, keysOf } from "./keys.ts";
import { checkExpiry } from "./scopes.ts";
import { verifyToken } from "./tokens.ts";

/** Returns the verified token, or undefined if the credential is the server's key. Anything else is refused. */
export async function authenticate(credential: string | undefined, env: Settings): Promise<VerifiedToken | undefined> {
  const keys = keysOf(env);
  if (!credential) throw new HostRefusal(401, "send the key or a token in a header: `Authorization: Bearer KEY`");
  // Every key is compared, so the time taken does not tell which one matched.
  if (keys.map((key) => constantTimeEqual(credential, key)).includes(true)) return undefined;
  const pass = await verifyToken(credential, keys);
  if (!pass) throw new HostRefusal(401, "that is neither this server's key nor a token that it signed");
  checkExpiry(pass, Date.now());
  return pass;
}

export const bearerIn = (authorization: string | undefined) => authorization?.match(/^Bearer +(.+)$/i)?.[1];
