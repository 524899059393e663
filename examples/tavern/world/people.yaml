blackboard:
  name: ""
  bed: null
  rises: 6 # hours of the day, with fractions
  retires: 22
  nightsOut: [] # at the Kettle. On Friday everyone goes
  pitch: null # a stall on market day
  likes: null

archetypes:
  villager:
    speed: 2.2
    radius: 0.42
    tags: [villager]
    senses: { sight: { range: 9, angle: 360, memory: 0 } }
    behaviours: [report]
  innkeeper: { extends: villager, job: innkeeper, schedule: homebody, speed: 2.4, blackboard: { hasKeys: true } }
  grocer: { extends: villager, job: grocer, schedule: homebody, blackboard: { hasKeys: true } }
  bard: { extends: villager, schedule: bard }
  baker: { extends: villager, schedule: baker }
  smith: { extends: villager, schedule: smith, speed: 2 }
  farmer: { extends: villager, schedule: farmer }
  fisher: { extends: villager, schedule: fisher }
  picker: { extends: villager, schedule: picker, speed: 2.3 }
  woodcutter: { extends: villager, schedule: woodcutter, speed: 2.1 }
  elder: { extends: villager, schedule: elder, speed: 1.6 }
  child: { extends: villager, schedule: child, speed: 3 }
  guard: { extends: villager, tags: [villager, guard], behaviours: [arrest], blackboard: { hasKeys: true } }
  dayGuard: { extends: guard, schedule: dayGuard }
  nightGuard: { extends: guard, schedule: nightGuard }

agents:
  # Kettle Cottage
  - id: marta
    archetype: innkeeper
    at: taps
    blackboard: { name: Marta, bed: kettle_bed, rises: 9.5, retires: 0.8, likes: honey }
  - id: finn
    archetype: bard
    at: corner3
    blackboard: { name: Finn, bed: kettle_bed2, rises: 10.2, retires: 23.7, likes: ribbon }

  # Oven House
  - id: tilly
    archetype: baker
    at: breadStall
    blackboard: { name: Tilly, bed: oven_bed, rises: 5.2, retires: 21.4, nightsOut: [mon, wed], likes: honey }
  - id: pip
    archetype: child
    at: corner2
    blackboard: { name: Pip, bed: oven_bed2, rises: 7.3, retires: 20.6, likes: apple }
  - id: odo
    archetype: elder
    at: corner
    blackboard: { name: Odo, bed: oven_bed3, rises: 6.6, retires: 22.2, nightsOut: [mon, thu, sat], likes: cheese }

  # Forge House
  - id: bram
    archetype: smith
    at: [15.5, 15.5]
    blackboard: { name: Bram, bed: forge_bed, rises: 6.4, retires: 22.9, nightsOut: [mon, tue, sat], likes: cheese }
  - id: isla
    archetype: fisher
    at: bank
    blackboard: { name: Isla, bed: forge_bed2, rises: 5, retires: 22, nightsOut: [mon, thu], likes: ribbon }
  - id: kit
    archetype: child
    at: corner4
    blackboard: { name: Kit, bed: forge_bed3, rises: 7.6, retires: 20.3, likes: honey }

  # Barley House
  - id: wren
    archetype: farmer
    at: furrow
    blackboard:
      { name: Wren, pitch: stall, bed: barley_bed, rises: 5.4, retires: 22.4, nightsOut: [mon, sat], likes: ribbon }
  - id: hob
    archetype: farmer
    at: furrow6
    blackboard:
      { name: Hob, bed: barley_bed2, rises: 6.8, retires: 23.3, nightsOut: [mon, tue, wed, sun], likes: cheese }
  - id: dot
    archetype: child
    at: corner5
    blackboard: { name: Dot, bed: barley_bed3, rises: 7, retires: 20.1, likes: ribbon }

  # Reed House
  - id: nessa
    archetype: fisher
    at: bank2
    blackboard: { name: Nessa, bed: reed_bed, rises: 5.6, retires: 21.8, nightsOut: [tue, sun], likes: apple }
  - id: corin
    archetype: fisher
    at: bank3
    blackboard: { name: Corin, bed: reed_bed2, rises: 6, retires: 23.1, nightsOut: [mon, wed, sat], likes: cheese }
  - id: bea
    archetype: child
    at: corner6
    blackboard: { name: Bea, bed: reed_bed3, rises: 7.9, retires: 20.8, likes: apple }

  # Apple House
  - id: edda
    archetype: picker
    at: appleTree
    blackboard:
      { name: Edda, pitch: stall2, bed: apple_bed, rises: 6.2, retires: 22.6, nightsOut: [mon, thu], likes: honey }
  - id: tam
    archetype: picker
    at: appleTree5
    blackboard:
      {
        name: Tam,
        pitch: stall3,
        bed: apple_bed2,
        rises: 7.1,
        retires: 23.4,
        nightsOut: [tue, thu, sat],
        likes: cheese,
      }
  - id: juno
    archetype: farmer
    at: furrow8
    blackboard: { name: Juno, bed: apple_bed3, rises: 5.8, retires: 22.3, nightsOut: [wed, sun], likes: ribbon }

  # Elm Cottage
  - id: sorrel
    archetype: woodcutter
    at: [39.5, 21.5]
    blackboard: { name: Sorrel, bed: elm_bed, rises: 6.1, retires: 22.7, nightsOut: [mon, wed], likes: apple }
  - id: garth
    archetype: woodcutter
    at: [43.5, 21.5]
    blackboard: { name: Garth, bed: elm_bed2, rises: 6.7, retires: 22.1, nightsOut: [tue, sun], likes: honey }

  # Honey Cottage
  - id: greta
    archetype: grocer
    at: shop_till
    blackboard: { name: Greta, bed: honey_bed, rises: 7.4, retires: 22.5, nightsOut: [thu, sat], likes: ribbon }
  - id: anselm
    archetype: elder
    at: corner7
    blackboard: { name: Anselm, bed: honey_bed2, rises: 8.2, retires: 21.6, nightsOut: [tue, wed], likes: apple }

  # Thistle Cottage
  - id: mabel
    archetype: elder
    at: corner8
    blackboard: { name: Mabel, bed: thistle_bed, rises: 5.9, retires: 21.2, nightsOut: [mon, sun], likes: honey }
  - id: lark
    archetype: farmer
    at: furrow10
    blackboard: { name: Lark, bed: thistle_bed2, rises: 6.5, retires: 23.2, nightsOut: [mon, thu, sat], likes: apple }

  # Watch Cottage
  - id: hale
    archetype: dayGuard
    at: beat
    blackboard: { name: Hale, bed: watch_bed, rises: 5.3, retires: 21.9, likes: cheese }
  - id: rook
    archetype: nightGuard
    at: watch_bed2
    blackboard: { name: Rook, bed: watch_bed2, rises: 16.5, retires: 7.7, likes: honey }
