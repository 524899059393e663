// Compiled by types.test.ts, and never run. Each `@ts-expect-error` is itself an error if the line below it compiles.
import { createScene, defineWorld, type Node, node } from "townsfolk";

const declared = {
  blackboard: { coins: 3, met: {} },
  shared: { raining: false },
  interrupts: { kinds: { Alarm: {} } },
  needs: { hunger: {} },
  jobs: { baker: {} },
  trees: { nap: node.idle(1) },
  relations: { bond: 0 },
  facts: { theft: { opinion: -40, lasts: "days(10)" as const } },
  lines: { greet: [{ when: "opinion(listener) < 0", text: ["Hm.", "Hmph."] }], bye: "Bye." },
};

const pay = (price: number) => node.set({ coins: `coins - ${price}` });
const overpay = () => node.sequence([node.play("bow"), node.repeat(2, node.set({ coinz: 0 }))]);
const annotated = (): Node => pay(1);
const computed = (key: string) => node.set({ [key]: 1 });

function* rounds() {
  yield node.goTo("gate");
  yield pay(1);
}

defineWorld({});

const days = {
  ...declared,
  clock: { timeZone: "Asia/Tokyo" },
  calendar: { seasons: { wet: 30, dry: 60 } },
  schedules: { day: [{ from: "9am", to: "5pm", days: ["mon-fri"], at: "oven", punctual: true, steps: [pay(1)] }] },
  archetypes: { baker: { schedule: "day" as const, assign: { coins: "purses" } } },
};

createScene(
  defineWorld({
    ...days,
    jobs: { baker: { shift: { from: "9am", to: "noon", days: ["sat"] }, overtime: "minutes(5)" } },
    archetypes: { ...days.archetypes, smith: { extends: "baker", speed: 2 } },
    agents: [{ id: "bo", archetype: "smith", schedule: "day", job: null, speed: 1, tags: ["early"] }],
    rules: [
      { at: "6am", do: [node.set({ "shared.raining": "pick([true, false])" }), node.addTag("wet", { of: "bo" })] },
      { every: "hours(2)", do: [node.offer("Alarm", { to: ["bo"] }), node.spawn({ archetype: "smith" })] },
    ],
  }),
  { now: Date.now() },
).apply({ type: "patchScene", body: { clock: { day: 1, time: "6am" } } });

defineWorld({
  ...declared,
  archetypes: { baker: { job: "baker", needs: ["hunger"], blackboard: { coins: 1 }, behaviours: ["registered"] } },
  agents: [{ id: "bo", archetype: "baker", at: [1, 2], needs: { hunger: 0.5 } }],
  entities: [{ id: "bell", at: [0, 0], interestSpot: { kind: "Alarm" }, slots: [{ do: pay(1) }] }],
  reactions: [
    {
      on: ["Alarm"],
      steps: [
        annotated(),
        computed("coins"),
        node.sequence(rounds(), { finally: new Set([pay(2)]) }),
        node.select([pay(1), node.offer("Alarm"), node.use("nap"), { play: "wave" }, [pay(1), { wait: 1 }]]),
        node.set({ "met[who].visits": 1, "shared.raining": true, "needs.hunger": 0, "bell.rung": true }),
        node.set({ rung: true }, { of: "bell" }),
        node.reset("all", { except: ["coins"] }),
        node.reset("all"),
        node.ask("greet", [{ id: "pay", text: "Here.", do: [pay(1), node.set({ "relations[listener].bond": 1 })] }]),
        node.talk("bo", { invite: "Alarm", lines: ["greet", "bye"] }),
        [node.say("bye", { to: "bo" }), node.fact("theft", { about: "bo" }), node.tell("bo"), node.forget("theft")],
        { forever: [{ goTo: [1, 2], for: 2 }, pay(1)] },
      ],
    },
  ],
});

// @ts-expect-error a kind of node
node.sequnce([]);
// @ts-expect-error a key of a node
node.goTo("gate", { plya: "wave" });
// @ts-expect-error a key of another kind of node
node.select([], { resume: true });
// @ts-expect-error a choice
node.fallback([], { abort: "lower" });
// @ts-expect-error a key of a plain child
node.sequence([{ gotTo: "gate" }]);
// @ts-expect-error a key of the world
defineWorld({ agnets: [] });
// @ts-expect-error a key of a job
defineWorld({ jobs: { baker: { dutys: [] } } });
// @ts-expect-error a key of a plain node
defineWorld({ jobs: { baker: { duties: [{ steps: [{ sequence: [{ play: "knead", fro: 2 }] }] }] } } });
// @ts-expect-error an interrupt kind
defineWorld({ ...declared, reactions: [{ on: "Alram", steps: [] }] });
// @ts-expect-error an interrupt kind in a duty
defineWorld({ ...declared, jobs: { baker: { duties: [{ on: "Alram", steps: [] }] } } });
// @ts-expect-error an interrupt kind at a spot
defineWorld({ ...declared, entities: [{ id: "bell", at: [0, 0], interestSpot: { kind: "Alram" } }] });
// @ts-expect-error an interrupt kind in a node
defineWorld({ ...declared, behaviours: { cry: { steps: [node.offer("Alram")] } } });
// @ts-expect-error a blackboard key, deep in a subtree
defineWorld({ ...declared, behaviours: { shop: { steps: [overpay()] } } });
// @ts-expect-error a blackboard key among good ones
defineWorld({ ...declared, behaviours: { shop: { steps: [node.all([pay(1), node.offer("Alarm"), overpay()])] } } });
// @ts-expect-error a blackboard key under a plain node
defineWorld({ ...declared, behaviours: { shop: { steps: [{ forever: overpay() }] } } });
// @ts-expect-error a blackboard key in `finally`
defineWorld({ ...declared, behaviours: { shop: { steps: [node.wait(1, { finally: [overpay()] })] } } });
// @ts-expect-error the root of a path
defineWorld({ ...declared, behaviours: { shop: { steps: [node.set({ "mte[who].visits": 1 })] } } });
// @ts-expect-error a shared key
defineWorld({ ...declared, behaviours: { shop: { steps: [node.set({ "shared.rain": true })] } } });
// @ts-expect-error a key to reset
defineWorld({ ...declared, behaviours: { shop: { steps: [node.reset(["coinz"])] } } });
// @ts-expect-error a tree
defineWorld({ ...declared, behaviours: { shop: { steps: [node.use("npa")] } } });
// @ts-expect-error a line
defineWorld({ ...declared, behaviours: { shop: { steps: [node.say("gret")] } } });
// @ts-expect-error a line of a talk
defineWorld({ ...declared, behaviours: { shop: { steps: [node.talk("bo", { lines: ["greet", "by"] })] } } });
defineWorld({
  ...declared,
  // @ts-expect-error a blackboard key in a choice
  behaviours: { shop: { steps: [node.ask("greet", [{ id: "a", text: "A", do: overpay() }])] } },
});
// @ts-expect-error a kind of fact
defineWorld({ ...declared, behaviours: { shop: { steps: [node.fact("thief")] } } });
// @ts-expect-error a relation key
defineWorld({ ...declared, behaviours: { shop: { steps: [node.set({ "relations[interrupt.source].bnod": 1 })] } } });
// @ts-expect-error a job
defineWorld({ ...declared, archetypes: { baker: { job: "bakr" } } });
// @ts-expect-error a need
defineWorld({ ...declared, archetypes: { baker: { needs: ["hungre"] } } });
// @ts-expect-error a starting value's key
defineWorld({ ...declared, archetypes: { baker: { blackboard: { coins: 1, coinz: 1 } } } });
// @ts-expect-error a schedule
defineWorld({ ...days, agents: [{ id: "bo", archetype: "baker", schedule: "dya" }] });
// @ts-expect-error a key of an entry
defineWorld({ schedules: { day: [{ form: "9am" }] } });
// @ts-expect-error a blackboard key in an entry's steps
defineWorld({ ...days, schedules: { day: [{ steps: [overpay()] }] } });
// @ts-expect-error a shared key in a rule
defineWorld({ ...days, rules: [{ at: "6am", do: [node.set({ "shared.rainign": true })] }] });
// @ts-expect-error a key to assign
defineWorld({ ...days, archetypes: { baker: { assign: { bde: "beds" } } } });
// @ts-expect-error an archetype to extend
defineWorld({ archetypes: { baker: {}, smith: { extends: "bakr" } } });
// @ts-expect-error an archetype
defineWorld({ archetypes: { baker: {} }, agents: [{ id: "bo", archetype: "bakr" }] });

const scene = createScene(defineWorld(declared));
scene.apply({ type: "plug", agent: "bo", socket: "hands", body: pay(1) });
scene.apply({ type: "offer", agent: "bo", body: { kind: "Alarm" } }).accepted satisfies boolean;
scene.events({ type: "interrupt.declined" }).map(({ reason }) => reason);
scene.events().map(({ seq }) => seq);
// @ts-expect-error an event's type
scene.events({ type: "action.begun" });
// @ts-expect-error what only the host may do
scene.checkpoint();
