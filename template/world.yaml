# yaml-language-server: $schema=node_modules/townsfolk/schemas/generated/world.schema.json
clock: { dayLength: 1440, start: "08:00" } # a game minute every second
blackboard: { loaves: 0 }

map:
  rows:
    - "################"
    - "#......#.......#"
    - "#......#.......#"
    - "#..............#"
    - "#......#.......#"
    - "########.......#"
    - "#..............#"
    - "#..............#"
    - "################"

interrupts:
  kinds:
    Greet: { tier: firm, weight: 0.9, agentCooldown: 10 }

jobs:
  baker:
    shift: { from: "06:00", to: "18:00" }
    duties:
      - name: bake
        steps:
          - { goTo: table, play: knead, for: 6 }
          - { goTo: oven, play: bake, for: 8 }
          - set: { loaves: loaves + 1 }
    offShift: [{ goTo: bed, play: sleep, for: 60 }]

reactions:
  - on: Greet
    steps: [{ play: wave, for: 2 }]

archetypes:
  baker: { job: baker }

entities:
  - { id: table, at: [2.5, 3.5] }
  - { id: oven, at: [5.5, 1.5] }
  - { id: bed, at: [1.5, 1.5] }

agents:
  - { id: mara, archetype: baker, at: [3.5, 2.5] }
