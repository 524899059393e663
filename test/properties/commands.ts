import fc from "fast-check";
import { all, joined, point, seconds, signal, smallTree, some } from "./trees.ts";

const { constantFrom: oneOf, constant } = fc;

const agent = oneOf("a1", "a2", "b");
const of = (type, shape) => all({ type: constant(type), ...shape });

const offer = joined(
  all({ kind: oneOf("Soft", "Hard", "Serve") }),
  some({
    tier: oneOf("polite", "firm", "urgent"),
    weight: oneOf(0.1, 2),
    source: oneOf("x", "y"),
    marks: constant("stall"),
    target: point,
  }),
);

/** A command for any of the random worlds. Some are refused, since bodies come and go. */
export const command = fc.oneof(
  { arbitrary: of("offer", { agent, body: offer }), weight: 5 },
  {
    arbitrary: of("patchAgent", { agent, body: all({ blackboard: some({ flag: fc.boolean(), n: fc.nat(3) }) }) }),
    weight: 3,
  },
  { arbitrary: of("patchEntity", { entity: constant("p"), body: all({ at: point }) }), weight: 3 },
  { arbitrary: of("signal", { agent, body: all({ name: signal }) }), weight: 2 },
  {
    arbitrary: of("patchEntity", {
      entity: oneOf("stall", "door", "bench", "counter", "anvil", "fire", "bush1", "hatch", "ladder"),
      body: some({ enabled: fc.boolean(), at: point }),
    }),
    weight: 2,
  },
  of("patchScene", { body: all({ shared: all({ alarm: fc.boolean() }) }) }),
  of("patchScene", { body: all({ clock: some({ day: fc.nat(1), time: oneOf("07:59", "08:04", "23:59") }) }) }),
  of("patchAgent", {
    agent,
    body: some({ paused: fc.boolean(), at: point, facing: oneOf(0, 180), needs: all({ hunger: oneOf(0, 1) }) }),
  }),
  fc.oneof(of("pause", { agent, body: all({ ttl: oneOf(0.3, 2), face: point }) }), of("unpause", { agent })),
  fc.oneof(of("cancelInterrupt", { agent }), of("elect", { agent })),
  of("offerToGroup", { body: joined(offer, all({ near: all({ at: point, radius: constant(4) }) })) }),
  fc.oneof(
    of("plug", { agent, socket: constant("hand"), body: smallTree }),
    of("unplug", { agent, socket: constant("hand") }),
  ),
  fc.oneof(
    of("fact", {
      body: joined(all({ kind: constant("theft"), about: oneOf("p", "q") }), some({ at: point, to: agent })),
    }),
    of("answer", { agent, body: all({ player: constant("p"), choice: oneOf("yes", "no") }) }),
    of("forgetPlayer", { player: constant("p") }),
  ),
  of("pass", { entity: constant("p"), body: constant({}) }),
  of("noise", { body: joined(all({ at: point }), some({ source: constant("p") })) }),
  of("report", {
    order: oneOf("order-1", "order-2", "order-3"),
    body: oneOf({ outcome: "success" }, { outcome: "failure" }, { invoke: true }),
  }),
  fc.oneof(
    ...["joinQueue", "leaveQueue"].map((type) => of(type, { entity: constant("counter"), customer: constant("p") })),
  ),
  fc.oneof(
    of("removeAgent", { agent }),
    of("putAgent", { agent, body: all({ archetype: oneOf("first", "second"), at: point }) }),
    of("removeEntity", { entity: oneOf("stall", "bench", "counter", "anvil", "axe", "fire", "bush1", "p", "ladder") }),
    of("putEntity", { entity: constant("p"), body: all({ at: point, player: constant(true) }) }),
  ),
);

/** Commands, each followed by some seconds. */
export const script = fc.array(all({ command, seconds }), { minLength: 4, maxLength: 24, size: "max" });

const journey = fc.oneof(
  of("travel", { agent, body: constant({ to: "elsewhere" }) }),
  of("plug", { agent, socket: constant("hand"), body: constant({ travel: "elsewhere" }) }),
  joined(
    of("settleDeparture", { departure: oneOf("order-journey1", "order-journey2") }),
    some({ refusal: constant("no room") }),
  ),
);

/** Places lent to others are left out: only a host knows not to lend past the cap. */
const lease = fc.oneof(of("setLeases", { required: fc.boolean() }), of("leasedOffer", { agent, body: offer }));

/** The same for a bare engine, with the test standing in for the host that would settle journeys and hold leases. */
export const scriptWithPeers = fc.array(
  all({ command: fc.oneof({ arbitrary: command, weight: 12 }, { arbitrary: journey, weight: 2 }, lease), seconds }),
  { minLength: 4, maxLength: 24, size: "max" },
);
