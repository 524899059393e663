# One player's farm. The hen lays whether or not anyone is there, and Hob the trader talks and buys the eggs.
blackboard: { line: "" }
shared: { eggs: 3, price: 2 }
public: [line, eggs, coins]

interrupts:
  kinds:
    Chat: { tier: urgent, weight: 1, agentCooldown: 5 } # the cooldown bounds what a player can spend on the model
    Sell: { tier: urgent, weight: 1 }

reactions:
  - on: Chat
    steps:
      - fallback:
          - { order: speak, with: { eggs: shared.eggs }, timeout: 5 }
          - set: { line: "'Fine weather for hens.'" } # the model was down or slow
      - { emit: spoke, data: { line: line } }
  - on: Sell
    when: shared.eggs > 0
    steps:
      - { emit: sold, data: { eggs: shared.eggs, coins: shared.eggs * shared.price } }
      - set: { shared.eggs: 0 }
      - { play: countCoins, for: 0.5 }

jobs:
  laying:
    duties:
      - steps:
          - { play: brood, for: hours(24) }
          - set: { shared.eggs: "min(shared.eggs + 1, 12)" }

archetypes:
  trader: {}
  hen: { job: laying, reactions: false }

agents:
  - { id: hob, archetype: trader, at: [3, 1] }
  - { id: hen, archetype: hen, at: [1, 4] }
