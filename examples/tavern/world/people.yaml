blackboard:
  name: ""
  bed: null
  nightsOut: [] # at the Kettle. On Friday everyone goes
  pitch: null # a stall on market day
  likes: null

archetypes:
  villager:
    speed: 2.2
    radius: 0.42
    stagger: hours(1) # each keeps their schedule a little late, by a time of their own
    tags: [villager]
    senses: { sight: { range: 9, angle: 360, memory: 0 } }
    behaviours: [report]
  keyholder: { extends: villager, stagger: 0, blackboard: { hasKeys: true } }
  innkeeper: { extends: keyholder, job: innkeeper, schedule: innkeeper, speed: 2.4 }
  grocer: { extends: keyholder, job: grocer, schedule: grocer }
  bard: { extends: villager, schedule: bard, stagger: 0 }
  baker: { extends: villager, schedule: baker }
  smith: { extends: villager, schedule: smith, speed: 2 }
  farmer: { extends: villager, schedule: farmer }
  fisher: { extends: villager, schedule: fisher }
  picker: { extends: villager, schedule: picker, speed: 2.3 }
  woodcutter: { extends: villager, schedule: woodcutter, speed: 2.1 }
  elder: { extends: villager, schedule: elder, speed: 1.6 }
  child: { extends: villager, schedule: child, speed: 3 }
  guard: { extends: keyholder, tags: [villager, guard], behaviours: [arrest] }
  dayGuard: { extends: guard, schedule: dayGuard }
  nightGuard: { extends: guard, schedule: nightGuard }

agents:
  # Kettle Cottage
  - id: marta
    archetype: innkeeper
    at: taps
    blackboard: { name: Marta, bed: kettle_bed, likes: honey }
  - id: finn
    archetype: bard
    at: corner3
    blackboard: { name: Finn, bed: kettle_bed2, likes: ribbon }

  # Oven House
  - id: tilly
    archetype: baker
    at: breadStall
    blackboard: { name: Tilly, bed: oven_bed, nightsOut: [mon, wed], likes: honey }
  - id: pip
    archetype: child
    at: corner2
    blackboard: { name: Pip, bed: oven_bed2, likes: apple }
  - id: odo
    archetype: elder
    at: corner
    blackboard: { name: Odo, bed: oven_bed3, nightsOut: [mon, thu, sat], likes: cheese }

  # Forge House
  - id: bram
    archetype: smith
    at: [15.5, 15.5]
    blackboard: { name: Bram, bed: forge_bed, nightsOut: [mon, tue, sat], likes: cheese }
  - id: isla
    archetype: fisher
    at: bank
    blackboard: { name: Isla, bed: forge_bed2, nightsOut: [mon, thu], likes: ribbon }
  - id: kit
    archetype: child
    at: corner4
    blackboard: { name: Kit, bed: forge_bed3, likes: honey }

  # Barley House
  - id: wren
    archetype: farmer
    at: furrow
    blackboard: { name: Wren, pitch: stall, bed: barley_bed, nightsOut: [mon, sat], likes: ribbon }
  - id: hob
    archetype: farmer
    at: furrow6
    blackboard: { name: Hob, bed: barley_bed2, nightsOut: [mon, tue, wed, sun], likes: cheese }
  - id: dot
    archetype: child
    at: corner5
    blackboard: { name: Dot, bed: barley_bed3, likes: ribbon }

  # Reed House
  - id: nessa
    archetype: fisher
    at: bank2
    blackboard: { name: Nessa, bed: reed_bed, nightsOut: [tue, sun], likes: apple }
  - id: corin
    archetype: fisher
    at: bank3
    blackboard: { name: Corin, bed: reed_bed2, nightsOut: [mon, wed, sat], likes: cheese }
  - id: bea
    archetype: child
    at: corner6
    blackboard: { name: Bea, bed: reed_bed3, likes: apple }

  # Apple House
  - id: edda
    archetype: picker
    at: appleTree
    blackboard: { name: Edda, pitch: stall2, bed: apple_bed, nightsOut: [mon, thu], likes: honey }
  - id: tam
    archetype: picker
    at: appleTree5
    blackboard: { name: Tam, pitch: stall3, bed: apple_bed2, nightsOut: [tue, thu, sat], likes: cheese }
  - id: juno
    archetype: farmer
    at: furrow8
    blackboard: { name: Juno, bed: apple_bed3, nightsOut: [wed, sun], likes: ribbon }

  # Elm Cottage
  - id: sorrel
    archetype: woodcutter
    at: [39.5, 21.5]
    blackboard: { name: Sorrel, bed: elm_bed, nightsOut: [mon, wed], likes: apple }
  - id: garth
    archetype: woodcutter
    at: [43.5, 21.5]
    blackboard: { name: Garth, bed: elm_bed2, nightsOut: [tue, sun], likes: honey }

  # Honey Cottage
  - id: greta
    archetype: grocer
    at: shop_till
    blackboard: { name: Greta, bed: honey_bed, nightsOut: [thu, sat], likes: ribbon }
  - id: anselm
    archetype: elder
    at: corner7
    blackboard: { name: Anselm, bed: honey_bed2, nightsOut: [tue, wed], likes: apple }

  # Thistle Cottage
  - id: mabel
    archetype: elder
    at: corner8
    blackboard: { name: Mabel, bed: thistle_bed, nightsOut: [mon, sun], likes: honey }
  - id: lark
    archetype: farmer
    at: furrow10
    blackboard: { name: Lark, bed: thistle_bed2, nightsOut: [mon, thu, sat], likes: apple }

  # Watch Cottage
  - id: hale
    archetype: dayGuard
    at: beat
    blackboard: { name: Hale, bed: watch_bed, likes: cheese }
  - id: rook
    archetype: nightGuard
    at: watch_bed2
    blackboard: { name: Rook, bed: watch_bed2, likes: honey }
