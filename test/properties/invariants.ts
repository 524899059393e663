import assert from "node:assert/strict";

const PAIRS = {
  action: { "action.started": 1, "action.ended": -1 },
  behaviour: { "behaviour.activated": 1, "behaviour.deactivated": -1 },
  interrupt: { "interrupt.accepted": 1, "interrupt.ended": -1 },
  plan: { "plan.started": 1, "plan.ended": -1 },
};

const running = (node) => (node?.running ? [node, ...node.children.flatMap(running)] : []);

/** Checks a scene against all of its events so far: each start has exactly one end, and they nest. */
export function checkEvents(scene, events) {
  const open = new Map();
  for (const event of events) {
    const counts = open.get(event.agent) ?? { action: 0, behaviour: 0, interrupt: 0, plan: 0 };
    open.set(event.agent, counts);
    for (const [what, types] of Object.entries(PAIRS)) counts[what] += types[event.type] ?? 0;
    const at = JSON.stringify(event);
    assert.ok(Math.min(...Object.values<number>(counts)) >= 0, `an end with no start: ${at}`);
    assert.ok(counts.behaviour <= 1 && counts.interrupt <= 1, `two at once: ${at}`);
    assert.ok(counts.behaviour === 1 || counts.action + counts.plan === 0, `an action with nobody in control: ${at}`);
    if (event.type === "interrupt.started") assert.equal(counts.action, 0, `the old action had not ended: ${at}`);
  }
  const { agents } = JSON.parse(scene.checkpoint());
  for (const [id, counts] of open) {
    const { actions = 0, behaviour, interrupt } = agents.find((agent) => agent.id === id) ?? {};
    const plans =
      scene.has(id) === "agent" ? running(scene.why(id).tree).filter(({ kind }) => kind === "plan").length : 0;
    assert.deepEqual(
      counts,
      { action: actions, behaviour: behaviour ? 1 : 0, interrupt: interrupt ? 1 : 0, plan: plans },
      `${id} and its events disagree`,
    );
  }
}

/** Nothing outlives its holder: no mark, seat, slot, claim, order, walk or place under the cap. */
export function checkHoldings(scene) {
  const { agents } = scene.agents({ limit: 20_000 });
  const states = JSON.parse(scene.checkpoint()).agents;
  assert.equal(scene.summary().interrupts.active, agents.filter(({ interrupt }) => interrupt).length);
  const holders = { seat: "sit", slot: "useSlot", place: "join", member: "join", plan: "plan", line: "waitForService" };
  let orders = 0;
  for (const [i, agent] of agents.entries()) {
    const kinds = running(scene.why(agent.id).tree).map(({ kind }) => kind);
    for (const claim of states[i].claims ?? []) {
      const part = claim.replace(/[\d:]/g, "");
      assert.ok(
        part === "mark" ? agent.interrupt?.mark != null : kinds.includes(holders[part]),
        `${agent.id} still holds ${claim}`,
      );
    }
    assert.equal(Boolean(states[i].walk), Boolean(agent.action?.path), `${agent.id} has a walk with no action`);
    assert.ok(!agent.sockets.includes("using") || kinds.includes("useSlot"), `${agent.id} is still using a slot`);
    assert.ok(!states[i].question || kinds.includes("ask"), `${agent.id} has a question that nothing waits for`);
    assert.equal(Boolean(states[i].conversation), kinds.includes("talk"), `${agent.id} and its talk disagree`);
    for (const item of agent.carrying) assert.equal(scene.entity(item).carriedBy, agent.id);
    const own = scene.orders().filter((order) => order.agent === agent.id).length;
    assert.ok(
      own <= kinds.filter((kind) => kind === "order").length,
      `${agent.id} has an order that nothing waits for`,
    );
    orders += own;
  }
  assert.equal(scene.orders().length, orders);
  for (const { id, marks = [], usedBy = [], queue = [], carriedBy, seat, gathering } of scene.entities()) {
    for (const [i, { heldBy }] of marks.entries()) if (heldBy) assert.equal(scene.agent(heldBy).interrupt?.mark, i);
    for (const user of [...usedBy, ...queue]) assert.ok(scene.has(user), `${id} still has ${user}`);
    if (carriedBy) assert.ok(scene.agent(carriedBy).carrying.includes(id));
    if (seat || gathering?.max) assert.ok(usedBy.length <= (gathering?.max ?? 1), `${id} is overfull`);
  }
}
