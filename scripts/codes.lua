-- Names for the numbers that the client uses.
return {
  lot = { NONE = -1, THINKING_HAT = 6086, ROCKET = 6416 },

  -- Where the client is told that an item came from.
  loot = { NONE = 0, QUICKBUILD = 7, DELETION = 8, PROPERTY = 13, MODERATION = 14, INVENTORY = 16, RELOCATE = 21 },

  -- What is being arranged, in the source and target types of the building messages.
  arranging = { NOTHING = 0, HAT = 1, BRICK = 2, PROPERTY_MODEL = 4, MODULAR_BUILD = 8 },

  removal = { PICK_UP = 0, PUT_AWAY = 1, TAKE_APART = 2 },
  model = { PLACED = 14, REMOVED = 16 },
  save = { OK = 0, NOT_ENOUGH_BRICKS = 8, NO_MODEL = 10, NOT_PLACED = 11 },
  rental = { DONE = 0, ALREADY_SOLD = 4, NONE_LEFT = 5 },
  privacy = { PRIVATE = 0, FRIENDS = 1, PUBLIC = 2, PRIVATE_FROM_CLIENT = 3 },
  sort = { FRIENDS = 0, REPUTATION = 1, RECENT = 3, FEATURED = 5 },
  vault = { NOT_NEAR = 5 },
  reward = { FREE_BRICKS = 30 },
  flag = { TRANSFERRING = 32 },
}
