// A user's two Workers, written against the public entry alone. Type-checked by workers/tsconfig.json.
import { Hono } from "hono";
import { sceneStub, type TownsfolkEnv, TownsfolkError, townsfolk } from "../../../workers/townsfolk.ts";

const square = `
blackboard: { luck: 0 }
clock: { mode: manual }
interrupts: { kinds: { Riot: { tier: urgent, weight: 2 } } }
reactions: [{ on: Riot, steps: [{ set: { luck: "double(21)" } }, { play: cower, for: 4 }] }]
archetypes: { idler: {} }
agents: [{ id: mara, archetype: idler }]
`;

const yard = "map: { tiled: maps/yard.tmx }";
const files = {
  "maps/yard.tmx": `<map width="2" height="1" tilewidth="16" tileheight="16">
    <layer name="Collisions"><data encoding="csv">0,1</data></layer></map>`,
};

const town = townsfolk({ functions: { double: (n) => Number(n) * 2 }, worlds: { square, yard }, files });
export const { SceneObject, DirectoryObject } = town;

const app = new Hono<{ Bindings: TownsfolkEnv }>();
app.route("/npc", town.app);

app.get("/npc/login", async (c) => c.json(await town.createToken(c.env, { scene: "square" })));

app.get("/riot", async (c) => {
  const scene = sceneStub(c.env.SCENES, "square");
  const offer = () => scene.offer("mara", { kind: "Riot" }, { idempotencyKey: "one riot" });
  const accepted: boolean[] = [(await offer()).accepted, (await offer()).accepted];
  const { t } = await scene.advance(1);
  const { at } = await scene.apply({ type: "putEntity", entity: "ana", body: { at: [1, 2], player: true } });
  const { clock } = await scene.apply({ type: "patchScene", body: { clock: { paused: true } } });
  const reads = {
    luck: (await scene.agent("mara")).blackboard.luck,
    agents: (await scene.agents({ limit: 5 })).agents.length,
    active: (await scene.summary()).interrupts.active,
    isPlayer: (await scene.entity("ana")).player,
    orders: await scene.orders(),
    firstEvent: (await scene.events({ after: 0, limit: 1 })).events[0]?.type,
  };
  return c.json({ accepted, t, at, paused: clock.paused, ...reads, why: await scene.why("mara") } as object);
});

app.get("/mistakes", async (c) => {
  const scene = sceneStub(c.env.SCENES, "square");
  const calls = [
    scene.offer("mara", { kind: "Riott" }),
    scene.advance(-1),
    // @ts-expect-error: only one object may tell another this.
    scene.apply({ type: "setLeases", count: 9 }),
    // @ts-expect-error: an offer needs a kind.
    scene.apply({ type: "offer", agent: "mara", body: {} }),
    sceneStub(c.env.SCENES, "nowhere").summary(),
    town.createToken({ TOWNSFOLK_KEY: "key" }, { scene: "square", scopes: ["move"] }),
  ];
  return c.json(await Promise.all(calls.map((call) => call.catch((e) => e instanceof TownsfolkError && e.status))));
});

export default app;
