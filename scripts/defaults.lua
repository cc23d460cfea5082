-- Every rule, with its default. Do not change this file: put what should differ in rules.lua.
-- A list there replaces the list here. A table made with entries{} also takes new keys.
return {
  bbb = {
    -- Whether a save uses up the bricks that were taken from the backpack. If not, they go back.
    consume_bricks = false,
    -- The live game's rule, which goes further. Opening a model gives its bricks, a save or a
    -- recovery must be paid for brick by brick, and a model that is emptied is gone.
    -- A build that is under way when this changes is finished under the rule it began with.
    exact_accounting = false,
    -- Whether a model that was opened and emptied is removed, though its bricks were never given.
    -- If not, it comes back whole.
    remove_emptied_models = false,
    -- The client's own switch (reward code 30): it stops counting bricks as they are used.
    -- The client reads it when it enters a property.
    client_free_bricks = false,
    -- The most in one save.
    max_bricks = 50000,
    max_models = 2500,
    -- The most models that can be opened for one build.
    max_opened = 200,
  },

  upload = {
    -- Whether players can upload model files into their own backpacks, in the console. One needs a free slot, is held
    -- to bbb.max_bricks, and costs what a save costs. None of this section binds `brickyard model import`.
    allowed = true,
    -- The most that one character can upload in a day, by UTC.
    max_per_day = 20,
  },

  property = {
    -- The most that can stand on one property.
    max_models = 10000,
    max_bricks = 500000,
    -- How far from the map's origin a model may stand, on each axis.
    max_coordinate = 10000,
    -- Whether the friends that an owner names may build along while the owner is editing.
    friends_build = false,
    -- The most friends that an owner can name.
    max_friends = 100,
    -- The most characters in the name and the description of a property or a model.
    max_name = 64,
    max_description = 256,
    -- How near a player must be to use the plaque, the vendor, the launch pad or a build area.
    reach = 60,
    -- Whether the launch pad takes only players who own a rocket.
    launch_needs_rocket = false,
  },

  history = {
    -- The GM level that can list and roll back anybody's property. An owner always can.
    gm_level = 8,
    -- The most models that one rollback moves. Typing it again carries on.
    max_moves = 1000,
  },

  plan = {
    -- The lot that a house stands on, in tiles: 64 a side at most.
    lot = { w = 16, h = 12 },
    -- Lots that differ, by map, with any of w, h and the north-west corner,
    -- as in { [1150] = { w = 22, origin = { x = -40, y = 432.85, z = -100 } } }.
    lots = entries {},
    -- The most in one plan, and how many tiles a floor may reach past what is below it.
    max_storeys = 4,
    max_pieces = 3000,
    max_furniture = 1024,
    cantilever = 1,
    -- The share of a torn-down piece's materials that comes off the bill.
    salvage = 0.5,
    -- The style of a template, unless another is asked for.
    style = "town",
    -- The most co-builders that an owner can name, and the most kinds of item in a chest.
    max_co_builders = 20,
    chest_kinds = 200,
    -- The GM level that can change a piece's hits, and put anybody's house up for sale.
    gm_level = 8,
    -- Whether a project takes a permit, and what the store asks for one.
    permit = { needed = false, price = 200 },
    -- Coins that each character gets once, with their first purchase. It is enough for a furnished house.
    grant = 5000,
    -- What a house that is for sale costs beyond its materials.
    stake = 500,
    -- The store's price for a brick, and by LOT for materials that differ. At 0 it is not sold.
    brick_price = 1,
    material_prices = entries {},
    -- The store's prices for furniture. What has none is not sold.
    furniture_prices = entries {
      bed = 40, double_bed = 70, table = 30, round_table = 25, chair = 15, stool = 10, bench = 20, bookcase = 40,
      wardrobe = 45, counter = 30, fireplace = 60, stove = 50, barrel = 15, box = 10, anvil = 50, workbench = 40,
      lamp = 15,
    },
    -- What the store pays for furniture, as a share of its price or of its recipe's, whichever is less.
    sell_share = 0.5,
    -- What furniture is crafted of. What has no recipe cannot be crafted.
    recipes = entries {
      bed = { { lot = 29, count = 12 }, { lot = 62, count = 8 } },
      double_bed = { { lot = 29, count = 22 }, { lot = 62, count = 14 } },
      table = { { lot = 62, count = 8 }, { lot = 33, count = 8 } },
      round_table = { { lot = 62, count = 8 }, { lot = 53, count = 4 } },
      chair = { { lot = 32, count = 4 }, { lot = 33, count = 4 } },
      stool = { { lot = 31, count = 2 }, { lot = 33, count = 4 } },
      bench = { { lot = 62, count = 6 }, { lot = 32, count = 4 } },
      bookcase = { { lot = 38, count = 10 }, { lot = 33, count = 10 } },
      wardrobe = { { lot = 38, count = 16 }, { lot = 62, count = 6 } },
      counter = { { lot = 29, count = 10 }, { lot = 62, count = 6 } },
      fireplace = { { lot = 29, count = 14 }, { lot = 32, count = 16 } },
      stove = { { lot = 31, count = 20 }, { lot = 53, count = 6 } },
      barrel = { { lot = 53, count = 8 } },
      box = { { lot = 31, count = 6 } },
      anvil = { { lot = 29, count = 10 }, { lot = 31, count = 16 } },
      workbench = { { lot = 62, count = 10 }, { lot = 31, count = 10 } },
      lamp = { { lot = 53, count = 6 }, { lot = 33, count = 2 } },
    },
  },

  character = {
    -- The map of a new character's first property.
    home_map = 1150,
    -- What a new character has: coins, so many of each brick, and so many of these LOTs.
    coins = 0,
    bricks = 100,
    items = entries {
      [6086] = 1, -- the thinking hat, without which the client does not build
      [12504] = 3, [16248] = 2, [100010] = 2, -- premade models
      [4713] = 1, [4714] = 1, [4715] = 1, [4719] = 1, [4720] = 1, [4721] = 1, -- two rockets' parts
      [13264] = 1, [13265] = 1, [13266] = 1, -- and a third's
      [8129] = 1, [8130] = 1, [9330] = 1, [9320] = 1, [9355] = 1, [9365] = 1, [9345] = 1, -- a car's
    },
  },

  bags = {
    -- The slots in each bag. Raising one takes effect at a player's next login.
    slots = { ITEMS = 20, MODELS = 240, BRICKS = 240 },
    -- These bags gain grow_by slots whenever they would have no more than grow_at free.
    growing = { "BRICKS", "BRICKS_IN_BBB", "MODELS_IN_BBB", "TEMP_MODELS", "BEHAVIORS", "PROPERTY_DEEDS" },
    grow_at = 6,
    grow_by = 10,
    -- LOTs that a player cannot throw away.
    kept = { 6086 },
  },

  modular = {
    -- What can be assembled. In that area, one part for each of the part codes, all of that
    -- build type, makes one item of that LOT. Set a recipe to false to take it away.
    recipes = entries {
      rocket = { area = "rocket_area", build_type = 3, part_codes = { 0, 1, 2 }, makes = 6416 },
      car = { area = "car_area", build_type = 6, part_codes = { 0, 1, 2, 3, 4, 5, 6 }, makes = 8092 },
    },
  },
}
