# The maps' named objects (taps, anvil, kettle_bed...) are entities. The page draws these same files.
maps:
  village:
    tiled: ../public/maps/village.tmj
    smooth: true
    terrain: # by layer: villagers keep to the roads, and see over fences and water
      ground: { cost: 3 }
      roads: { cost: 1 }
      low: { blocks: walking }
  tavern:
    tiled: ../public/maps/tavern.tmj
    <<: &indoors
      smooth: true
      terrain:
        seats: { cost: 30 } # nobody walks over a stool or a bed but to use it
        low: { blocks: walking }
  shop: { tiled: ../public/maps/shop.tmj, prefix: shop_, <<: *indoors }
  kettle_cottage: { tiled: ../public/maps/cottage.tmj, prefix: kettle_, <<: *indoors }
  oven_house: { tiled: ../public/maps/house.tmj, prefix: oven_, <<: *indoors }
  forge_house: { tiled: ../public/maps/house.tmj, prefix: forge_, <<: *indoors }
  barley_house: { tiled: ../public/maps/house.tmj, prefix: barley_, <<: *indoors }
  reed_house: { tiled: ../public/maps/house.tmj, prefix: reed_, <<: *indoors }
  apple_house: { tiled: ../public/maps/house.tmj, prefix: apple_, <<: *indoors }
  elm_cottage: { tiled: ../public/maps/cottage.tmj, prefix: elm_, <<: *indoors }
  honey_cottage: { tiled: ../public/maps/cottage.tmj, prefix: honey_, <<: *indoors }
  thistle_cottage: { tiled: ../public/maps/cottage.tmj, prefix: thistle_, <<: *indoors }
  watch_cottage: { tiled: ../public/maps/cottage.tmj, prefix: watch_, <<: *indoors }

entities:
  - { id: kettleDoor, portal: { to: kettle_mat } }
  - { id: ovenDoor, portal: { to: oven_mat } }
  - { id: forgeDoor, portal: { to: forge_mat } }
  - { id: barleyDoor, portal: { to: barley_mat } }
  - { id: reedDoor, portal: { to: reed_mat } }
  - { id: appleDoor, portal: { to: apple_mat } }
  - { id: elmDoor, portal: { to: elm_mat } }
  - { id: honeyDoor, portal: { to: honey_mat } }
  - { id: thistleDoor, portal: { to: thistle_mat } }
  - { id: watchDoor, portal: { to: watch_mat } }

  - { id: breadStall, slots: &seller [{ facing: 90, do: { play: work, for: 20 } }] }
  - { id: stall, slots: *seller }
  - { id: stall2, slots: *seller }
  - { id: stall3, slots: *seller }

  - { id: bank, slots: &angler [{ facing: 0, do: { play: fish, for: 30 } }] }
  - { id: bank2, slots: *angler }
  - { id: bank3, slots: *angler }

  - { id: stool, slots: &leftOfTable [{ facing: 0, do: &drink { play: drink, for: 25 + 20 * random() } }] }
  - { id: stool2, slots: &rightOfTable [{ facing: 180, do: *drink }] }
  - { id: stool3, slots: *leftOfTable }
  - { id: stool4, slots: *rightOfTable }
  - { id: stool5, slots: *leftOfTable }
  - { id: stool6, slots: *rightOfTable }
  - { id: stool7, slots: *leftOfTable }
  - { id: stool8, slots: *rightOfTable }
  - { id: stool9, slots: *leftOfTable }
  - { id: stool10, slots: *rightOfTable }
