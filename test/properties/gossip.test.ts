import assert from "node:assert/strict";
import fc from "fast-check";
import { test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { Playing, runs } from "./play.ts";
import { all } from "./trees.ts";

const { constantFrom: oneOf, constant } = fc;

const AGENTS = ["a1", "a2", "a3", "a4"];
const SUBJECTS = ["pat", "sam"];
const agent = oneOf(...AGENTS);
const named = { kind: oneOf("theft", "gift"), about: oneOf(...SUBJECTS) };
const kind = all({ opinion: oneOf(-40, 0, 15), lasts: oneOf(8, 64, 512), retold: oneOf(0, 0.125, 0.5, 1) });

const step = fc.oneof(
  {
    weight: 4,
    arbitrary: all({ do: constant("raise"), ...named, to: fc.subarray(AGENTS), times: oneOf(1, 1, 1, 30) }),
  },
  { weight: 8, arbitrary: all({ do: constant("tell"), from: agent, to: agent }) },
  { weight: 2, arbitrary: all({ do: constant("wait"), seconds: oneOf(1, 5, 40) }) },
  { weight: 1, arbitrary: all({ do: constant("forget"), ...named }) },
);

/** The rule as the manual gives it. Each mind maps a fact to the trust in it and who told it. */
class Model {
  now = 0;
  minds = Object.fromEntries(AGENTS.map((id) => [id, new Map()]));

  constructor(readonly kinds) {}

  strength = (fact, trust) => trust * Math.max(0, 1 - (this.now - fact.t) / this.kinds[fact.kind].lasts);

  hear(id, fact, trust, from) {
    const mind = this.minds[id];
    if (trust > (mind.get(fact)?.trust ?? 0)) mind.set(fact, { trust, from });
    if (mind.size <= 64) return;
    const [[weakest]] = [...mind].sort(([a, x], [b, y]) => this.strength(a, x.trust) - this.strength(b, y.trust));
    mind.delete(weakest);
  }

  tell(from, to) {
    const told = [...this.minds[from]].map(([fact, { trust }]) => [fact, trust * this.kinds[fact.kind].retold]);
    const isNews = ([fact]) => Number(!this.minds[to].has(fact));
    for (const [fact, trust] of told.sort((a, b) => isNews(a) - isNews(b)))
      if (trust >= 0.05 && this.strength(fact, trust) > 0) this.hear(to, fact, trust, from);
  }

  known(id) {
    return [...this.minds[id]]
      .map(([fact, { trust, from }]) => ({ ...fact, from, strength: this.strength(fact, trust) }))
      .filter(({ strength }) => strength > 0)
      .sort((a, b) => b.strength - a.strength);
  }

  answers(id) {
    const known = this.known(id);
    const about = known.filter((fact) => fact.about === "pat");
    return [
      about.reduce((sum, { kind, strength }) => sum + this.kinds[kind].opinion * strength, 0),
      about.find(({ kind }) => kind === "gift")?.strength ?? 0,
      known.find(({ kind }) => kind === "theft")?.about ?? null,
    ];
  }
}

const on = {
  tell: [{ tell: "signal.to" }],
  probe: [{ emit: "probe", data: { answers: ["opinion('pat')", "knows('gift', 'pat')", "subjectOf('theft')"] } }],
};

// Every number is a sum of powers of two, so the two sides agree exactly, whatever the order of their arithmetic.
test("random gossip follows the plain rule, across restarts", () => {
  fc.assert(
    fc.property(all({ theft: kind, gift: kind }), fc.array(step, { maxLength: 40, size: "max" }), (facts, steps) => {
      const agents = [{ id: "a", count: 4, archetype: "a" }];
      const playing = new Playing(loadWorld({ clock: { tick: 1 }, facts, archetypes: { a: { on } }, agents }));
      const model = new Model(facts);
      const wait = (seconds) => {
        playing.scene.advance(seconds);
        model.now += seconds;
      };
      for (const { do: what, kind, about, from, to, times, seconds } of steps) {
        if (what === "wait") wait(seconds);
        for (let n = 0; n < (times ?? 0); n++) {
          playing.apply({ type: "fact", body: { kind, about, to } });
          const fact = { kind, about, t: model.now };
          for (const id of to) model.hear(id, fact, 1, null);
        }
        if (what === "tell") {
          playing.apply({ type: "signal", agent: from, body: { name: "tell", data: { to } } });
          wait(1);
          model.tell(from, to);
        }
        if (what === "forget") {
          playing.apply({ type: "forget", body: { kind, about } });
          for (const mind of Object.values(model.minds))
            for (const fact of mind.keys()) if (fact.kind === kind && fact.about === about) mind.delete(fact);
        }
        playing.restart();
      }
      playing.apply({ type: "signal", body: { name: "probe" } });
      wait(1);
      for (const id of AGENTS) {
        const known = playing.scene.why(id).facts.map(({ data: _, opinion: __, ...fact }) => fact);
        assert.deepEqual(known, model.known(id));
        assert.deepEqual(playing.events.findLast((event) => event.agent === id).data.answers, model.answers(id));
      }
    }),
    runs(200),
  );
});
