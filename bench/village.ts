import { range } from "./measure.ts";
import { town } from "./town.ts";

const HOUSEHOLD = 4;
const WORKSHOP = 10;
const BLOCK = 50;

/** A room with a map of its own, joined by a portal to a place outdoors. */
function interior(map: string, door: number[], [width, height]: [number, number], things: object[]) {
  const rows = range(height).map((y) => (y % (height - 1) === 0 ? "#".repeat(width) : `#${".".repeat(width - 2)}#`));
  const entities = [
    { id: `${map}_door`, at: door, portal: { to: `${map}_mat` } },
    { id: `${map}_mat`, map, at: [width / 2, height - 1.5] },
    ...things.map((thing) => ({ map, ...thing })),
  ];
  return { map, rows, entities };
}

/** The day of the nth person. Each goes to the inn on every other evening. */
function dayOf(n: number) {
  const time = (hour: number) => `${hour}:${String((n * hour) % 60).padStart(2, "0")}`;
  const block = Math.floor(n / BLOCK);
  const mingle = (tag: string) => [
    { goTo: `anyOf('${tag}${block}')`, within: 2, play: "idle", for: "10 + 20 * random()" },
    { use: "gossip" },
  ];
  const work = [
    { goTo: `bench${n}`, play: "hammer", for: "20 + 20 * random()" },
    { goTo: `shelf${Math.floor(n / WORKSHOP)}`, within: 1, play: "fetch", for: "5 + 5 * random()" },
    { succeed: [{ chance: 0.01 }, { fact: "scandal", about: "self" }] },
  ];
  const bed = `bed${n}`;
  return [
    { from: time(22), to: time(6), at: bed, play: "sleep", asleep: true },
    { from: time(8), to: time(17), days: ["mon-fri"], steps: work },
    { from: time(18), to: time(22), when: `day % 2 == ${n % 2}`, steps: mingle("inn") },
    { when: "shared.raining", at: bed, play: "read" },
    { steps: mingle("street") },
  ];
}

/**
 * The streets of `town`, with everything on. Behind portals are a home for each 4 people, a workshop for each 10 and an
 * inn for each 50. Everyone takes up room, looks about, keeps a schedule, and stops to pass on what they have seen.
 */
export function village(people: number) {
  const { map, entities } = town(people);
  const wells = entities.filter(({ tags }) => tags.includes("well")).map(({ at }) => at as [number, number]);
  /** A place in the block of the nth person, given from its well. */
  const inBlock = (n: number, across: number, down: number) => {
    const [x, y] = wells[Math.floor(n / BLOCK)] as [number, number];
    return [x + across, y + down];
  };
  const every = (step: number) => range(people / step).map((i) => i * step);

  const homes = every(HOUSEHOLD).map((n) => {
    const beds = range(HOUSEHOLD).map((i) => ({ id: `bed${n + i}`, at: [1.5 + 2 * i, 1.5] }));
    return interior(`home${n}`, inBlock(n, (n % BLOCK) / 2 - 24, -14), [10, 7], beds);
  });
  const workshops = every(WORKSHOP).map((n) => {
    const benches = range(WORKSHOP).map((i) => ({
      id: `bench${n + i}`,
      at: [2.5 + 3 * (i % 5), 2.5 + 4 * Math.floor(i / 5)],
    }));
    const shelf = { id: `shelf${n / WORKSHOP}`, at: [8.5, 4.5] };
    return interior(`workshop${n}`, inBlock(n, (n % BLOCK) / 2 - 22, -6), [17, 11], [...benches, shelf]);
  });
  const inns = every(BLOCK).map((n) => {
    const tables = range(6).map((i) => ({
      id: `table${n + i}`,
      tags: [`inn${n / BLOCK}`],
      at: [4 + 6 * (i % 3), 4 + 5 * (i % 2)],
    }));
    return interior(`inn${n}`, inBlock(n, 0, 0), [21, 14], tables);
  });
  const corners = every(5).map((n) => ({
    id: `corner${n}`,
    tags: [`street${Math.floor(n / BLOCK)}`],
    at: inBlock(n, 6 * ((n / 5) % 5) - 23, n % 2 ? -8 : -12),
  }));
  const interiors = [...homes, ...workshops, ...inns];

  const talk = { talk: "seen('villager')", invite: "Chat", lines: ["news"], timeout: 15 };
  return {
    maps: { outdoors: map, ...Object.fromEntries(interiors.map(({ map, rows }) => [map, { rows }])) },
    entities: [...corners, ...interiors.flatMap((each) => each.entities)],
    shared: { raining: false },
    rules: [{ at: "04:00", do: [{ set: { "shared.raining": "random() < 0.2" } }] }],
    facts: { scandal: { opinion: -10, lasts: "days(2)", retold: 0.7 } },
    lines: { news: "Any news, {listener}?" },
    interrupts: { maxConcurrent: 0, kinds: { Chat: { tier: "firm", agentCooldown: 20 } } },
    reactions: [{ on: "Chat", steps: [{ talk: "interrupt.source", lines: ["news"] }] }],
    trees: { gossip: { succeed: [{ check: "sees('villager')" }, { chance: 0.3 }, talk] } },
    schedules: Object.fromEntries(range(people).map((n) => [`day${n}`, dayOf(n)])),
    archetypes: { villager: { tags: ["villager"], radius: 0.3, senses: { sight: { range: 8, angle: 120 } } } },
    agents: range(people).map((n) => ({
      id: `villager${n}`,
      archetype: "villager",
      at: `bed${n}`,
      schedule: `day${n}`,
    })),
  };
}
