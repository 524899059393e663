# Villagers fell trees, light a fire, cook and gather round it. The mappings say what can be done; they work out how.
seed: 5
blackboard: { logs: 0, roots: 0, meals: 0 }
shared: { fuel: 0 } # what is left in the fire

map:
  rows:
    - "......................"
    - "..............#####..."
    - "..............#####..."
    - "..............#####..."
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"
    - "......................"

needs:
  hunger: { plans: true, perHour: 0.25, threshold: 0.4 }
  warmth: { plans: true, perHour: 0.3, threshold: 0.4 }
  company: { plans: true, perHour: 0.2, threshold: 0.4, retry: 20 }

mappings:
  fetchAxe:
    target: { tag: axe, claim: true }
    do: { pickUp: target, within: 1, play: takeAxe, for: 1 }
  fellTree:
    requires: ["carrying('axe')"]
    target: { tag: tree, where: target.standing, claim: true } # `claim` keeps the others off it
    do: { play: chop, look: target, for: 6 }
    cost: 6
    changes: [{ key: target.standing, set: false }, { key: logs, add: 2 }]
  lightFire:
    requires: [logs >= 1]
    target: { tag: fire, reach: 1.5 }
    do: { play: kindle, look: target, for: 3 }
    cost: 3
    changes: [{ key: logs, add: -1 }, { key: shared.fuel, add: 2 }]
  digRoots:
    target: { tag: garden }
    do: { play: dig, for: 4 }
    cost: 4
    changes: [{ key: roots, add: 1 }]
  cook:
    requires: [roots >= 1, shared.fuel >= 1]
    target: { tag: fire, reach: 1.5 }
    do: { play: cook, look: target, for: 5 }
    cost: 5
    changes:
      - { key: shared.fuel, add: -1, timing: beforeStart }
      - { key: roots, add: -1 }
      - { key: meals, add: 1 }

  # The roots: each lowers a drive.
  eat:
    requires: [meals >= 1]
    do: { play: eat, for: 5 }
    cost: 5
    changes: [{ key: meals, add: -1 }, { key: needs.hunger, add: -0.8 }]
  warmUp:
    requires: [shared.fuel >= 1]
    target: { tag: fire, reach: 1.5 }
    do: { play: warmHands, look: target, for: 8 }
    cost: 8
    changes:
      - { key: shared.fuel, add: -1, timing: beforeStart }
      - { key: needs.warmth, add: -0.1, timing: repeating, every: 1, estimate: -0.8 }
  gather:
    target: { tag: fire, reach: 1.5 }
    do: { join: target, play: chat, for: 10, timeout: 60 }
    cost: 10
    changes: [{ key: needs.company, set: 0 }]
  sing: # for one who has waited at the fire, and nobody came
    requires: [needs.company >= 0.9]
    do: { play: sing, for: 5 }
    cost: 1
    changes: [{ key: needs.company, set: 0 }]

jobs:
  potter: # what is left when no drive presses
    weight: 0.1
    duties: [{ steps: [{ goTo: [8 + random() * 8, 6 + random() * 6], play: potter, for: 5 }] }]
  forester:
    duties:
      - when: nearest('tree', !it.standing) != null
        steps:
          - { wait: 30 }
          - { goTo: "nearest('tree', !it.standing)", within: 1, play: plant, for: 5 }
          - { set: { standing: true }, of: "nearest('tree', !it.standing)" }

archetypes:
  villager: { job: potter, needs: [hunger, warmth, company] }
  forester: { job: forester }

entities:
  - { id: campfire, at: [12, 9], tags: [fire], radius: 1.5, gathering: { min: 2 } }
  - { id: garden, at: [18, 13], tags: [garden] }
  - { id: axe1, at: [7, 5], tags: [axe] }
  - { id: axe2, at: [8, 4], tags: [axe] }
  - { id: axe3, at: [9, 3], tags: [axe] }
  - { id: oak, at: [3, 3], tags: [tree], blackboard: { standing: true } }
  - { id: ash, at: [2, 7], tags: [tree], blackboard: { standing: true } }
  - { id: elm, at: [3, 11], tags: [tree], blackboard: { standing: true } }
  - { id: yew, at: [1, 14], tags: [tree], blackboard: { standing: true } }

agents:
  - { id: edda, archetype: villager, at: [10, 7], needs: { warmth: 0.7 } }
  - { id: finn, archetype: villager, at: [13, 6], needs: { hunger: 0.7 } }
  - { id: gwen, archetype: villager, at: [14, 11], needs: { warmth: 0.5, company: 0.1 } }
  - { id: hal, archetype: forester, at: [1, 1] }
