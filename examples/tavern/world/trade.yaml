# The bar and the shop. Each has a door with a sign, a counter with a queue, and somebody whose job it is.
shared: { barOpen: true, shopOpen: true }
blackboard: { hasKeys: false }

entities:
  - id: tavernDoor
    portal: { to: mat, when: shared.barOpen || hasKeys }
    blackboard: { sign: "The Crooked Kettle, open until midnight" }
  - { id: bar, servicePoint: { kind: Pour, line: 90 }, blackboard: { sign: null } }
  - id: shopDoor
    portal: { to: shop_mat, when: shared.shopOpen || hasKeys }
    blackboard: { sign: "Greta’s shop, open until five" }
  - { id: shop_counter, servicePoint: { kind: Sell, line: 90 }, blackboard: { sign: null } }

rules:
  - at: noon
    do:
      - set: { shared.barOpen: true }
      - { of: tavernDoor, set: { sign: "'The Crooked Kettle, open until midnight'" } }
      - { of: bar, set: { enabled: true, sign: null } }
  - at: midnight
    do:
      - set: { shared.barOpen: false }
      - { of: tavernDoor, set: { sign: "'The Crooked Kettle is shut until noon'" } }
      - { of: bar, set: { enabled: false, sign: "'The bar is shut until noon'" } }
  - at: 9am
    days: [mon-sat]
    do:
      - set: { shared.shopOpen: true }
      - { of: shopDoor, set: { sign: "'Greta’s shop, open until five'" } }
      - { of: shop_counter, set: { enabled: true, sign: null } }
  - at: 5pm
    do:
      - set: { shared.shopOpen: false }
      - { of: shopDoor, set: { sign: "'Greta’s shop is shut. Nine to five, but not Sunday'" } }
      - { of: shop_counter, set: { enabled: false, sign: "'The shop is shut'" } }

interrupts:
  kinds:
    Pour: { tier: firm, weight: 0.95 }
    Sell: { tier: firm, weight: 0.95 }

jobs:
  innkeeper:
    shift: { from: 11am, to: midnight }
    duties:
      - { name: tap a keg, steps: [{ goTo: kegs, look: kegs, play: work, for: 5 }] }
      - { name: wipe the bar, steps: [{ goTo: taps, look: bar, play: work, for: 12 }] }
      - { name: serve, on: Pour, steps: [{ use: pour, with: { customer: interrupt.data.customer } }] }
  grocer:
    shift: { from: 8:15am, to: 5pm, days: [mon-sat] }
    duties:
      - { name: count the stock, steps: [{ goTo: shop_stock, look: shop_stock, play: work, for: 6 }] }
      - { name: mind the till, steps: [{ goTo: shop_till, look: shop_counter, play: read, for: 15 }] }
      - { name: serve, on: Sell, steps: [{ use: sell, with: { customer: interrupt.data.customer } }] }

trees:
  pour:
    params: { customer: null }
    root:
      - { goTo: taps, look: customer }
      - { say: ale, to: customer }
      - { use: meet, with: { who: customer } }
      - { play: pour, for: 1.5 }
      - succeed:
          - check: has(all('player'), customer)
          - { of: customer, set: { pastime: "'drink'", until: time + 8 } }
  sell:
    params: { customer: null }
    root:
      - { goTo: shop_till, look: customer }
      - { use: meet, with: { who: customer } }
      - fallback:
          - when: has(all('player'), customer)
            ask: wares
            to: customer
            timeout: 30
            choices:
              - {
                  id: honey,
                  text: A jar of honey.,
                  when: &canBuy "listener.coins >= 2 && !listener.holding",
                  do: { use: buy, with: { ware: "'honey'" } },
                }
              - { id: cheese, text: A cheese., when: *canBuy, do: { use: buy, with: { ware: "'cheese'" } } }
              - { id: ribbon, text: A ribbon., when: *canBuy, do: { use: buy, with: { ware: "'ribbon'" } } }
              - { id: nothing, text: Just looking. }
          - [{ say: goodDay, to: customer }, { play: talk, for: 3 }]
  buy:
    params: { ware: null }
    root:
      - { of: listener, set: { holding: ware, coins: listener.coins - 2 } }
      - { say: goodDay, to: listener }
  goShopping:
    - { goTo: shop_counter, within: 2 }
    - succeed: { waitForService: shop_counter, timeout: 30 }
  atTheKettle:
    - succeed:
        - chance: 0.6
        - { goTo: bar, within: 3 }
        - { waitForService: bar, timeout: 20 }
    - fallback:
        - useSlot: { tag: stool }
        - { goTo: hearth, within: 2, look: fire, play: drink, for: 15 }
    - use: gossip

lines:
  ale:
    - { when: "!relations[listener].met", text: One ale. The first is on the house! }
    - { text: ["The usual, {listener.name ?? listener}?", "There you are, {listener.name ?? listener}."] }
  wares:
    - { when: listener.holding, text: "Your hands are full. Give that {listener.holding} to somebody first." }
    - { when: listener.coins < 2, text: "Everything is two coins. They say that juggling pays." }
    - { text: "Two coins each. What will it be, {listener}?" }
  goodDay: "Good day to you, {listener.name ?? listener}."
