# A market street. Commuters stop for a juggler, Mara keeps a shop, and everybody has to eat.
seed: 7
clock: { dayLength: 1440, start: "09:30" } # a game minute every second
blackboard: { sales: 0 }

map:
  rows:
    - "########################"
    - "###.......###.........##"
    - "###.......###.........##"
    - "###.......###.........##"
    - "######..########...#####"
    - "........................"
    - "........................"
    - "........................"
    - "........................"
    - "#######..........#######"
    - "#######..........#######"
    - "#######..........#######"
    - "########################"

interrupts:
  kinds:
    WatchPerformer: { weight: 0.75, agentCooldown: 60 } # polite: it stops only those who are walking
    ServeCustomer: { tier: firm, weight: 0.95 } # it also cuts a performance, such as restocking
    Commotion: { tier: urgent, weight: 1 } # it cuts anything

jobs:
  shopkeeper:
    shift: { from: "09:00", to: "17:00" }
    duties:
      - name: restock
        steps: [{ goTo: "anyOf('shelf')", play: restock, for: 12 }]
      - name: serve
        on: ServeCustomer
        steps:
          - { goTo: interrupt.target, look: interruptTarget, play: serve, for: 3 }
          - set: { sales: sales + 1 }
    offShift: [{ sit: bench, play: rest, for: 60 }]

  commuter:
    duties:
      - name: cross
        steps:
          - { name: walkEast, goTo: [23.5, 5.5 + index % 4], speed: 0.8 + random() * 0.8 }
          - idle: 1 + random() * 6
          - { name: walkWest, goTo: [0.5, 5.5 + index % 4], speed: 0.8 + random() * 0.8 }
          - idle: 1 + random() * 6
      - name: shop
        when: hour >= 9 && hour < 17
        steps:
          - chance: 0.3
          - { name: walkToShop, goTo: [6.5, 4.5] }
          - { waitForService: counter, timeout: 30 }

  juggler:
    shift: { from: "09:00", to: "20:00" }
    duties:
      - steps:
          - { name: walkToPitch, goTo: pitch }
          # The pitch draws a crowd only while he is on it.
          - sequence:
              - { set: { enabled: true }, of: pitch }
              - { play: juggle, look: [12, 6], for: 90 }
            finally: [{ set: { enabled: false }, of: pitch }]
    offShift: [{ sit: bench, play: rest, for: 60 }]

needs:
  hunger:
    perHour: 0.15
    methods:
      - steps: [{ sit: table, play: eat, for: 15 }]

reactions:
  - on: WatchPerformer
    steps: [{ goTo: interrupt.target, look: interruptTarget, play: clap, for: 8 }]
  - on: Commotion
    steps: [{ play: startle, for: 3 }]

archetypes:
  shopkeeper: { job: shopkeeper, needs: [hunger] }
  commuter: { job: commuter, needs: [hunger] }
  juggler: { job: juggler, needs: [hunger], reactions: false }

entities:
  - { id: jars, at: [3.5, 1.5], tags: [shelf] }
  - { id: loaves, at: [6.5, 1.5], tags: [shelf] }
  - { id: apples, at: [9.5, 1.5], tags: [shelf] }
  - id: counter
    at: [6.5, 3.5]
    marks: [{ at: [6.5, 2.5], facing: 90 }]
    servicePoint: { kind: ServeCustomer, radius: 1.5 }
  - id: pitch
    at: [12, 10.5]
    enabled: false
    interestSpot: { kind: WatchPerformer, radius: 4.5 }
    marks:
      - { at: [10.2, 9.6], facing: 25 }
      - { at: [11.3, 8.7], facing: 70 }
      - { at: [12.7, 8.7], facing: 110 }
      - { at: [13.8, 9.6], facing: 155 }
  - { id: table1, at: [14.5, 1.5], tags: [table], seat: { mount: 1, dismount: 1 } }
  - { id: table2, at: [16.5, 2.5], tags: [table], seat: { mount: 1, dismount: 1 } }
  - { id: table3, at: [18.5, 1.5], tags: [table], seat: { mount: 1, dismount: 1 } }
  - { id: table4, at: [20.5, 2.5], tags: [table], seat: { mount: 1, dismount: 1 } }
  - { id: bench1, at: [7.5, 11.5], tags: [bench], seat: { mount: 1, dismount: 1 } }
  - { id: bench2, at: [16.5, 11.5], tags: [bench], seat: { mount: 1, dismount: 1 } }

agents:
  - { id: mara, archetype: shopkeeper, at: [5.5, 2.5], needs: { hunger: 0.2 } }
  - { id: jasper, archetype: juggler, at: [12, 10.5] }
  - { id: commuter, archetype: commuter, count: 4, at: [0.5, 6.5], needs: { hunger: 0.4 } }
  - { id: local, archetype: commuter, count: 3, at: [6.5, 5.5], needs: { hunger: 0.55 } }
  - { id: visitor, archetype: commuter, count: 4, at: [23.5, 7.5], needs: { hunger: 0.1 } }
