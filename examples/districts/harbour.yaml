# The harbour. Dockers unload, and Pip the courier fetches parcels for the hill.
seed: 1
blackboard: { parcels: 0, tricks: 0 }
shared: { shipped: 0 }

map:
  rows:
    - "################"
    - "#..............#"
    - "#..............#"
    - "#....####......."
    - "#..............#"
    - "#..............#"
    - "################"

interrupts:
  maxConcurrent: 2 # for the dockers, and for any agent of its own whose home this is
  kinds:
    Whistle: { tier: urgent, weight: 1 }

jobs:
  docker:
    duties:
      - steps:
          - { goTo: quay, play: lift, for: 2 + random() * 2 }
          - { goTo: depot, play: stack, for: 1 }
  # Each district says what a courier does there. Pip brings only what he has and remembers.
  courier:
    duties:
      - steps:
          - { goTo: depot, play: load, for: 1 }
          - set: { parcels: parcels + 3, shared.shipped: shared.shipped + 3 }
          - { goTo: hillRoad }
          - { travel: "'hill'", at: [0.5, 2.5] }

reactions:
  - { on: Whistle, steps: [{ play: wave, for: 4 }] }

archetypes:
  docker: { job: docker }
  courier: { job: courier, speed: 3 }
  dog: {} # so that Biscuit may visit

entities:
  - { id: quay, at: [1.5, 1.5] }
  - { id: depot, at: [9.5, 4.5] }
  - { id: hillRoad, at: [15.5, 3.5] }

agents:
  - { id: docker, archetype: docker, count: 4, at: [3.5, 4.5] }
  - { id: pip, archetype: courier, at: [12.5, 3.5] }
