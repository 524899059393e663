import { randomUUID } from "node:crypto";
import { emptyScene, type TestScene } from "./scenes.ts";

/** Objects whose hand-wound clocks move together. */
export function region() {
  const members: TestScene[] = [];
  let now = Date.now();

  /** An address with nothing at it yet. */
  async function place(id?: string) {
    const member = emptyScene(id);
    await member.rig("set", { now });
    members.push(member);
    return member;
  }

  async function scene(world) {
    const member = await place();
    await member.ok("PUT", "", world);
    return member;
  }

  async function ownAgent(world, home?: TestScene, archetype = "porter") {
    const name = `own-${randomUUID()}`;
    const member = await place(`@${name}`);
    await member.ok("PUT", "", { world, agent: { archetype }, home: home?.id });
    return { ...member, name };
  }

  /** With no time, it waits for the calls under way. An object that is aborted meanwhile starts again. */
  async function wait(seconds = 0, some = members) {
    now += seconds * 1000;
    for (const member of some) while ((await member.rig("waitUntil", now)) === "aborted");
  }

  return { place, scene, ownAgent, wait };
}

/** Sends a change until it is answered, as a careful client does. */
export async function insist(member: TestScene, method, path, body?) {
  const headers = { "Idempotency-Key": randomUUID() };
  for (let attempt = 0; attempt < 5; attempt++) {
    const answer = await member.send(method, path, body, headers);
    if (answer.status < 500) return answer;
  }
  throw new Error(`${method} ${path} was never answered`);
}
