# The hill. Pip arrives from the harbour, hands over his parcels and goes back for more.
seed: 2
blackboard: { parcels: 0 }
shared: { delivered: 0 }

map:
  rows:
    - "############"
    - "#......###.#"
    - "...........#"
    - "#..###.....#"
    - "############"

jobs:
  gardener:
    duties:
      - steps: [{ goTo: "anyOf('bed')", play: weed, for: 5 }]
  courier:
    duties:
      - steps:
          - { goTo: manor, play: knock, for: 1 }
          - set: { shared.delivered: shared.delivered + parcels }
          - set: { parcels: 0 }
          - { goTo: harbourRoad }
          - { travel: "'harbour'", at: [15.5, 3.5] }

archetypes:
  gardener: { job: gardener }
  courier: { job: courier, speed: 3 }

entities:
  - { id: manor, at: [10.5, 1.5] }
  - { id: harbourRoad, at: [0.5, 2.5] }
  - { id: roses, at: [2.5, 1.5], tags: [bed] }
  - { id: herbs, at: [8.5, 3.5], tags: [bed] }

agents:
  - { id: edda, archetype: gardener, at: [5.5, 2.5] }
