# The Tall Lantern. The level's empty nodes (bar, taps, post, bed, bed2...) are entities here.
version: 1
seed: 3
clock: { dayLength: 240 } # a game hour is ten seconds
map: { mesh: public/inn.glb }

blackboard: { bedroom: null }
public: [bedroom]

interrupts:
  kinds:
    ServeCustomer: { tier: firm, weight: 0.95 }

lines:
  serve: [{ text: ["One ale for you, {listener}.", Mind the stairs after that one.] }]
  heard: [{ text: [Who is making that noise? I can't see a thing from up here., Keep it down below!] }]
  seen: [{ text: ["Evening, {listener}. Quietly now, the guests are asleep."] }]

jobs:
  keeper:
    duties:
      - { name: check the casks, steps: [{ goTo: casks, look: [3.2, 0], play: work, for: 4 }] }
      - { name: wipe the bar, steps: [{ goTo: taps, look: bar, play: work, for: 8 }] }
      - name: serve
        on: ServeCustomer
        steps:
          - { goTo: taps, look: bar }
          - { play: pour, for: 2 }
          - { say: serve, to: interrupt.data.customer }
  guest:
    duties:
      - { name: drink, steps: [{ goTo: "anyOf('tableside')", play: drink, for: 6 + 6 * random() }] }
      - { name: warm up, steps: [{ goTo: hearth, within: 1, play: rest, for: 4 }] }
  guard:
    duties:
      - { name: keep watch, steps: [{ goTo: post, look: [10, 4, 3.2], play: watch, for: 30 }] }

needs:
  sleep:
    perHour: 0.07
    methods: [{ steps: [{ goTo: bedroom, play: sleep, for: 15 }] }]

archetypes:
  keeper: { job: keeper, speed: 1.6, radius: 0.3 }
  guest: { job: guest, speed: 1.5, radius: 0.3, needs: [sleep] }
  guard:
    job: guard
    radius: 0.3
    # Sight stops at the floor under his feet. Sound does not.
    senses: { sight: { range: 7, angle: 200 }, hearing: { range: 18, memory: 1 } }
    on:
      noticed:
        - select:
            - { when: "sees('player') && signal.id == seen('player')", say: seen, to: signal.id }
            - { when: "signal.sense == 'hearing'", say: heard }

entities:
  - { id: bar, servicePoint: { kind: ServeCustomer, radius: 1.2 } }

agents:
  - { id: hilda, archetype: keeper, at: taps }
  - { id: bram, archetype: guard, at: post }
  - { id: otto, archetype: guest, at: place, blackboard: { bedroom: bed }, needs: { sleep: 0.2 } }
  - { id: wren, archetype: guest, at: place3, blackboard: { bedroom: bed2 }, needs: { sleep: 0.4 } }
  - { id: milo, archetype: guest, at: place4, blackboard: { bedroom: bed3 }, needs: { sleep: 0.6 } }
  - { id: tess, archetype: guest, at: place5, blackboard: { bedroom: bed4 }, needs: { sleep: 0.72 } }
