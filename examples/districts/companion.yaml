# The world of Biscuit, a dog in an object of her own, who outlives any district.
blackboard: { tricks: 0 }

interrupts:
  kinds:
    Whistle: { tier: urgent, weight: 1 }

jobs:
  dog:
    duties:
      - steps: [{ goTo: [random() * 4, random() * 4], play: sniff, for: 3 }]

reactions:
  - on: Whistle
    steps: [{ play: beg, for: 4 }, { set: { tricks: tricks + 1 } }]

archetypes:
  dog: { job: dog }
