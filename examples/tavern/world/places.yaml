# The maps' named objects (taps, anvil, marta_bed...) are entities. The page draws these same files.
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

  # A home for each villager, from two files. The prefix makes the file's `bed` into `anselm_bed`.
  anselm_cottage: { tiled: ../public/maps/cottage.tmj, prefix: anselm_, <<: *indoors }
  bea_cottage: { like: anselm_cottage, prefix: bea_ }
  corin_cottage: { like: anselm_cottage, prefix: corin_ }
  dot_cottage: { like: anselm_cottage, prefix: dot_ }
  finn_cottage: { like: anselm_cottage, prefix: finn_ }
  garth_cottage: { like: anselm_cottage, prefix: garth_ }
  hale_cottage: { like: anselm_cottage, prefix: hale_ }
  isla_cottage: { like: anselm_cottage, prefix: isla_ }
  juno_cottage: { like: anselm_cottage, prefix: juno_ }
  kit_cottage: { like: anselm_cottage, prefix: kit_ }
  lark_cottage: { like: anselm_cottage, prefix: lark_ }
  mabel_cottage: { like: anselm_cottage, prefix: mabel_ }
  marta_cottage: { like: anselm_cottage, prefix: marta_ }
  nessa_cottage: { like: anselm_cottage, prefix: nessa_ }
  odo_cottage: { like: anselm_cottage, prefix: odo_ }
  pip_cottage: { like: anselm_cottage, prefix: pip_ }
  sorrel_cottage: { like: anselm_cottage, prefix: sorrel_ }
  tam_cottage: { like: anselm_cottage, prefix: tam_ }
  tilly_cottage: { like: anselm_cottage, prefix: tilly_ }
  bram_house: { tiled: ../public/maps/house.tmj, prefix: bram_, <<: *indoors }
  edda_house: { like: bram_house, prefix: edda_ }
  greta_house: { like: bram_house, prefix: greta_ }
  hob_house: { like: bram_house, prefix: hob_ }
  rook_house: { like: bram_house, prefix: rook_ }
  wren_house: { like: bram_house, prefix: wren_ }

entities:
  - { id: anselmDoor, portal: { to: anselm_mat } }
  - { id: beaDoor, portal: { to: bea_mat } }
  - { id: bramDoor, portal: { to: bram_mat } }
  - { id: corinDoor, portal: { to: corin_mat } }
  - { id: dotDoor, portal: { to: dot_mat } }
  - { id: eddaDoor, portal: { to: edda_mat } }
  - { id: finnDoor, portal: { to: finn_mat } }
  - { id: garthDoor, portal: { to: garth_mat } }
  - { id: gretaDoor, portal: { to: greta_mat } }
  - { id: haleDoor, portal: { to: hale_mat } }
  - { id: hobDoor, portal: { to: hob_mat } }
  - { id: islaDoor, portal: { to: isla_mat } }
  - { id: junoDoor, portal: { to: juno_mat } }
  - { id: kitDoor, portal: { to: kit_mat } }
  - { id: larkDoor, portal: { to: lark_mat } }
  - { id: mabelDoor, portal: { to: mabel_mat } }
  - { id: martaDoor, portal: { to: marta_mat } }
  - { id: nessaDoor, portal: { to: nessa_mat } }
  - { id: odoDoor, portal: { to: odo_mat } }
  - { id: pipDoor, portal: { to: pip_mat } }
  - { id: rookDoor, portal: { to: rook_mat } }
  - { id: sorrelDoor, portal: { to: sorrel_mat } }
  - { id: tamDoor, portal: { to: tam_mat } }
  - { id: tillyDoor, portal: { to: tilly_mat } }
  - { id: wrenDoor, portal: { to: wren_mat } }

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
