import { expect, test } from "vitest";
import { sceneOf, stateOf, until, woundSceneOf } from "./support/scenes.ts";
import { sorted, watch } from "./support/sockets.ts";

const BOND = "relations[listener].bond";

const inn = (agents = [{ id: "marta", archetype: "host" }]) => ({
  clock: { mode: "manual" },
  relations: { bond: 0, secret: "" },
  public: ["bond"],
  facts: { theft: { opinion: -40 } },
  lines: { menu: "Psst, {listener}?", aside: [{ text: "Whisper to {listener}.", private: true }], hello: "Hello." },
  interrupts: { kinds: { Talk: { tier: "firm" } } },
  reactions: [
    {
      on: "Talk",
      decline: [{ when: "relations[interrupt.source].bond > 9000", reason: "enough of you" }],
      steps: [
        {
          ask: "menu",
          choices: [
            {
              id: "confide",
              text: "Confide.",
              do: [
                { set: { [BOND]: `${BOND} + 7331`, "relations[listener].secret": "'hidden'" } },
                { say: "aside", to: "listener" },
                { say: "hello" },
              ],
            },
          ],
        },
      ],
    },
  ],
  archetypes: { host: {} },
  agents,
});

const enter = (scene, id) => scene.ok("PUT", `/entities/${id}`, { at: [1, 0], player: true });
const leave = (scene, id) => scene.ok("DELETE", `/entities/${id}`);
const bondOf = async (scene, id) => (await scene.get("/agents/marta")).relations?.[id]?.bond;
const tokenOf = async (scene, player, scopes = ["watch", "offer", "talk"]) => ({
  as: await scene.token({ player, scopes, kinds: ["Talk"], at: [1, 0] }),
});

async function ask(scene, source) {
  await scene.offer("marta", { kind: "Talk", source });
  await scene.advance(0.2);
}

async function confide(scene, player, headers?) {
  await scene.ok("POST", "/agents/marta/answers", { player, choice: "confide" }, headers);
  await scene.advance(0.2);
}

/** Ana confides in Marta, and goes. */
async function afterAnasVisit(scene) {
  await enter(scene, "ana");
  await ask(scene, "ana");
  await confide(scene, "ana");
  await leave(scene, "ana");
  return scene;
}

test.each([false, true])(
  "a second player learns nothing of the first's question, answer or relations (compact: %s)",
  async (compact) => {
    const scene = await sceneOf(inn());
    const [anas, bos] = [await tokenOf(scene, "ana"), await tokenOf(scene, "bo", ["watch", "offer", "talk", "pause"])];
    const [ana, bo, boInArea] = [
      await watch(scene, { ...anas, compact }),
      await watch(scene, { ...bos, compact }),
      await watch(scene, { ...bos, compact, query: "area=0,0,9,9" }),
    ];
    const resuming = { ...bos, compact, query: `epoch=${bo.last.epoch}&seq=0` };
    const seen = [];
    for (const { ws } of [bo, boInArea]) ws.on("message", (data) => seen.push(JSON.parse(String(data))));
    async function spy() {
      seen.push(
        await stateOf(scene, bos),
        await scene.get("/agents/marta", bos),
        (await watch(scene, resuming)).messages,
      );
      await Promise.all([ana, bo, boInArea].map((each) => each.flush()));
      expect(ana.copy.agents).toEqual(sorted((await stateOf(scene, anas)).agents));
    }

    await scene.ok("POST", "/facts", { kind: "theft", about: "ana", to: "marta" });
    await ask(scene, "ana");
    await spy();
    expect(ana.copy.agents[0].question).toMatchObject({ text: "Psst, ana?", choices: [{ id: "confide" }] });
    const answerAs = (player) => scene.send("POST", "/agents/marta/answers", { player, choice: "confide" }, bos);
    const refusals = [await answerAs("ana"), await answerAs("bo"), await scene.send("GET", "/facts", undefined, bos)];
    expect(refusals.map(({ status }) => status)).toEqual([403, 409, 403]);

    await confide(scene, "ana", anas);
    await spy();
    seen.push(await scene.ok("PUT", "/agents/marta/pause", {}, bos));
    const everything = JSON.stringify([seen, refusals, bo.messages, boInArea.messages]);
    expect(everything).toContain("Hello.");
    expect(everything).not.toMatch(/psst|confide|whisper|"bond"|hidden|theft|"asked"|"answered"/i);

    expect(ana.copy.agents[0].relations).toEqual({ ana: { bond: 7331 } });
    expect(ana.events.filter(({ line }) => line).map(({ type, line }) => `${type} ${line}`)).toEqual([
      "asked menu",
      "answered menu",
      "said aside",
      "said hello",
    ]);
    expect(JSON.stringify(ana.messages)).not.toMatch(/hidden|theft/);
  },
);

test("a question needs the scope `talk`, and outlives a restart and a reconnection", async () => {
  const scene = await sceneOf(inn());
  const [talking, mute] = [await tokenOf(scene, "ana"), await tokenOf(scene, "ana", ["watch"])];
  await enter(scene, "ana");
  await ask(scene, "ana");
  expect(JSON.stringify([await stateOf(scene, mute), (await watch(scene, mute)).messages])).not.toContain("Psst");
  expect((await scene.send("POST", "/agents/marta/answers", { player: "ana", choice: "confide" }, mute)).status).toBe(
    403,
  );

  await scene.rig("evict");
  const ana = await watch(scene, talking);
  const body = { player: "ana", choice: "confide", question: ana.copy.agents[0].question.id };
  expect(await ana.command({ type: "answer", agent: "marta", body })).toMatchObject({ status: 202 });
  await scene.advance(1);
  await until(() => ana.copy.agents[0].relations);
  expect(ana.copy.agents[0].question).toBeUndefined();
});

test("a token is given a handler's own reason for declining", async () => {
  const scene = await sceneOf(inn());
  await enter(scene, "ana");
  await scene.ok("PATCH", "/agents/marta", { relations: { ana: { bond: 9001 } } });
  const result = await scene.offer("marta", { kind: "Talk" }, await tokenOf(scene, "ana"));
  expect(result).toEqual({ accepted: false, reason: "HandlerDeclined", message: "enough of you" });
});

test("an absent player's relations wait in storage, are in a save, and go when the player is forgotten", async () => {
  const scene = await afterAnasVisit(await sceneOf(inn()));
  await scene.rig("evict");
  const save = await scene.get("/save");
  expect(save.agents[0].relations).toEqual({ ana: { bond: 7331, secret: "hidden" } });

  await scene.ok("DELETE", "/players/ana");
  await scene.rig("evict");
  await enter(scene, "ana");
  expect([await bondOf(scene, "ana"), (await scene.get("/save")).agents[0].relations]).toEqual([undefined, undefined]);

  await enter(scene, "bo");
  await scene.ok("PATCH", "/agents/marta", { relations: { bo: { bond: 1 } } });
  await leave(scene, "bo");
  await scene.ok("PUT", "/save", save);
  await scene.rig("evict");
  await Promise.all([enter(scene, "ana"), enter(scene, "bo")]);
  expect([await bondOf(scene, "ana"), await bondOf(scene, "bo")]).toEqual([7331, undefined]);
});

test("an absent player's relations follow a rename, even if the world has stopped listing it by their return", async () => {
  const scene = await afterAnasVisit(await sceneOf(inn()));
  const renamed = JSON.parse(JSON.stringify(inn()).replaceAll("bond", "trust"));
  await scene.ok("PUT", "", { ...renamed, renamed: { keys: { bond: "trust" } } });
  await scene.ok("PUT", "", renamed);
  await scene.rig("evict");
  await enter(scene, "ana");
  expect((await scene.get("/agents/marta")).relations).toEqual({ ana: { trust: 7331, secret: "hidden" } });
});

test("a batch may hold facts, answers and players who come and go, and a refused one undoes them all", async () => {
  const scene = await afterAnasVisit(await sceneOf(inn()));
  await enter(scene, "bo");
  await ask(scene, "bo");
  const commands = [
    { type: "putEntity", entity: "ana", body: { at: [1, 0], player: true } },
    { type: "answer", agent: "marta", body: { player: "bo", choice: "confide" } },
    { type: "fact", body: { kind: "theft", about: "bo", to: "marta" } },
    { type: "patchAgent", agent: "marta", body: {} },
    { type: "forgetPlayer", player: "ana" },
  ];
  const everything = async () => [await scene.get("/save"), await scene.get("/agents/marta")];
  const before = await everything();
  const refused = await scene.send("POST", "/commands", { commands: [...commands, commands[1]] });
  expect([refused.status, await everything()]).toEqual([409, before]);

  const { results } = await scene.ok("POST", "/commands", { commands });
  expect(results.slice(2, 4)).toMatchObject([{ learned: ["marta"] }, { relations: { ana: { bond: 7331 } } }]);
  await scene.rig("evict");
  await scene.advance(0.2);
  expect([await bondOf(scene, "ana"), await bondOf(scene, "bo")]).toEqual([undefined, 7331]);
});

test("a player whose socket has closed is remembered when it opens another", async () => {
  const scene = await woundSceneOf(inn());
  const anas = await tokenOf(scene, "ana");
  const first = await watch(scene, anas);
  await ask(scene, "ana");
  await confide(scene, "ana");
  first.ws.close();
  await until(async () => {
    await scene.wait(31);
    return (await scene.send("GET", "/entities/ana")).status === 404;
  });
  await scene.rig("evict");
  expect((await watch(scene, anas)).copy.agents[0].relations).toEqual({ ana: { bond: 7331 } });
});

test("a traveller takes its facts and the relations of absent players, and keeps them through an older save", async () => {
  const [home, away] = [await afterAnasVisit(await sceneOf(inn())), await sceneOf(inn([]))];
  const before = await away.get("/save");
  await home.ok("POST", "/facts", { kind: "theft", about: "ana", to: "marta" });
  await home.ok("POST", "/agents/marta/travel", { to: away.id });
  await until(async () => (await home.get()).agents === 0);
  await away.ok("PUT", "/save", before);
  await away.rig("evict");
  await enter(away, "ana");
  expect(await bondOf(away, "ana")).toBe(7331);
  expect(await away.get("/facts?about=ana")).toMatchObject({
    facts: [{ kind: "theft", knownBy: [{ agent: "marta" }] }],
  });
  await away.ok("DELETE", "/facts?kind=theft&about=ana");
  expect((await away.get("/agents/marta/why")).facts).toEqual([]);

  await home.ok("PUT", "/agents/marta", { archetype: "host" });
  await enter(home, "ana");
  expect(await bondOf(home, "ana")).toBeUndefined();
});
