import { sign, verify } from "hono/jwt";
import { Grant, TokenRequest, type TokenResult } from "../../schemas/tokens.ts";
import { addressProblem } from "../../src/core/ids.ts";
import { Problems } from "../../src/core/problems.ts";
import { validate } from "../../src/document/validate.ts";
import { TOKEN_LIMITS } from "../core/limits.ts";
import type { VerifiedToken } from "../core/protocol.ts";
import type { Settings } from "../core/settings.ts";
import { hmacKey, keysOf, secretFor } from "./keys.ts";

const TOKEN_VERSION = 1;

const signingKey = async (key: string) => hmacKey(await secretFor("tokens", key));

/** A token is a JWT that carries its whole grant, so nothing is stored. */
export async function mint(env: Settings, request: unknown): Promise<TokenResult> {
  const [key] = keysOf(env);
  const { ttl, ...grant } = validate(TokenRequest, request);
  checkGrant(grant);
  const exp = Math.ceil(Date.now() / 1000 + ttl);
  const token = await sign({ v: TOKEN_VERSION, jti: crypto.randomUUID(), exp, grant }, await signingKey(key), "HS256");
  return { token, expires: new Date(exp * 1000).toISOString() };
}

/** Returns undefined unless one of the keys signed the token. The caller must check its expiry. */
export async function verifyToken(token: string, keys: string[]): Promise<VerifiedToken | undefined> {
  for (const key of keys) {
    const claims = await verify(token, await signingKey(key), { alg: "HS256", exp: false }).catch(() => undefined);
    if (claims?.v !== TOKEN_VERSION) continue;
    const grant = Grant.parse(claims.grant);
    const holder = grant.player === undefined ? `token ${claims.jti}` : `player ${grant.player}`;
    return { grant, holder, expiresAt: Number(claims.exp) * 1000 };
  }
  return undefined;
}

function checkGrant(grant: Grant): void {
  const problems = new Problems();
  const acting = grant.scopes.find((scope) => scope !== "watch");
  if (acting && grant.player === undefined) problems.error("player", `the scope "${acting}" needs a player to act as`);
  const unfit = grant.player && addressProblem(grant.player);
  if (unfit) problems.error("player", unfit);
  if (grant.scopes.includes("offer") && grant.kinds.length === 0) {
    problems.error("kinds", 'the scope "offer" needs the kinds that may be offered');
  }
  if (grant.scopes.includes("signal") && grant.signals.length === 0) {
    problems.error("signals", 'the scope "signal" needs the signals that may be sent');
  }
  if (new TextEncoder().encode(JSON.stringify(grant)).length > TOKEN_LIMITS.grantBytes) {
    problems.error("", `a token holds at most ${TOKEN_LIMITS.grantBytes} bytes of JSON; list fewer or shorter names`);
  }
  problems.refuseIfAny();
}
