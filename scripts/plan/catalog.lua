-- What houses are built of. Each table takes new entries from rules.lua; docs/house-catalog.md explains the fields.
-- An empty cost means the bricks that a piece is built of.
return declare_rules("plan_catalog", {
  -- Patterns: mottled, boards, checks.
  footings = entries {
    stone = { title = "Stone", colors = "dark_grey", pattern = "mottled", cost = {} },
    timber = { title = "Timber", colors = "dark_tan", pattern = "mottled", cost = {} },
  },

  -- Patterns: mottled, striped, framed.
  walls = entries {
    stone = {
      title = "Stone", colors = "medium_grey medium_grey medium_grey medium_grey dark_grey", pattern = "mottled",
      trim = "light_grey", base = "dark_grey", shutters = "dark_red", glass = "clear_light_blue", crenellated = true,
      cost = {},
    },
    fieldstone = {
      title = "Fieldstone", colors = "medium_grey medium_grey dark_tan dark_grey sand_green", pattern = "mottled",
      trim = "dark_tan", base = "dark_grey", shutters = "reddish_brown", glass = "clear_light_blue", crenellated = true,
      cost = {},
    },
    brick = {
      title = "Brick", colors = "dark_orange dark_orange dark_orange dark_red", pattern = "mottled",
      trim = "light_grey", base = "dark_grey", shutters = "dark_green", glass = "clear_light_blue", crenellated = true,
      cost = {},
    },
    sandstone = {
      title = "Sandstone", colors = "tan tan tan tan dark_tan", pattern = "mottled", trim = "white", base = "dark_tan",
      shutters = "medium_blue", glass = "clear_light_blue", crenellated = true, cost = {},
    },
    marble = {
      title = "Marble", colors = "white white light_grey", pattern = "mottled", trim = "medium_grey",
      base = "medium_grey", shutters = "dark_blue", glass = "clear_light_blue", crenellated = true, cost = {},
    },
    plaster = {
      title = "Plaster", colors = "white", pattern = "mottled", trim = "tan", base = "medium_grey", shutters = "blue",
      glass = "clear_light_blue", crenellated = false, cost = {},
    },
    timber = {
      title = "Timber", colors = "white", pattern = "framed", trim = "reddish_brown", base = "medium_grey",
      shutters = "sand_green", glass = "clear_light_blue", crenellated = false, cost = {},
    },
    log = {
      title = "Log", colors = "reddish_brown dark_orange", pattern = "striped", trim = "dark_tan", base = "dark_grey",
      shutters = "green", glass = "clear_yellow", crenellated = false, cost = {},
    },
  },

  -- Patterns: mottled, boards, checks.
  floors = entries {
    light_wood = { title = "Light wood", colors = "tan dark_tan", pattern = "boards", cost = {} },
    dark_wood = { title = "Dark wood", colors = "reddish_brown dark_orange", pattern = "boards", cost = {} },
    plank = { title = "Plank", colors = "nougat dark_tan", pattern = "boards", cost = {} },
    flagstone = { title = "Flagstone", colors = "medium_grey light_grey", pattern = "checks", cost = {} },
    cobble = { title = "Cobble", colors = "dark_grey medium_grey", pattern = "checks", cost = {} },
    marble = { title = "Marble", colors = "white sand_blue", pattern = "checks", cost = {} },
    rug = { title = "Rug", colors = "dark_red red", pattern = "checks", cost = {} },
  },

  -- The trim is the treads.
  stairs = entries {
    wood = { title = "Wood", colors = "reddish_brown", trim = "nougat", cost = {} },
    stone = { title = "Stone", colors = "dark_grey", trim = "light_grey", cost = {} },
  },

  -- Patterns: low, steep. The trim is the hips and ridges.
  roofs = entries {
    thatch = { title = "Thatch", colors = "tan", pattern = "steep", trim = "dark_tan", cost = {} },
    shingle = {
      title = "Shingle", colors = "sand_green sand_green sand_green sand_green sand_green dark_green", pattern = "low",
      trim = "dark_green", cost = {},
    },
    slate = {
      title = "Slate", colors = "sand_blue sand_blue sand_blue dark_grey", pattern = "low", trim = "dark_grey",
      cost = {},
    },
    tile = {
      title = "Tile", colors = "dark_orange dark_orange dark_orange dark_orange nougat", pattern = "low",
      trim = "dark_red", cost = {},
    },
  },

  -- Each faces south. A brick is "KIND WxD COLOUR at X Y Z", in studs east, plates up and studs south.
  furniture = entries {
    bed = {
      title = "Bed", lot = 100101, w = 1, h = 2, blocks = true, back = true,
      bricks = {
        "brick 4x1 reddish_brown at 0 0 0", "brick 4x1 reddish_brown at 0 3 0", "tile 4x1 reddish_brown at 0 6 0",
        "brick 4x1 reddish_brown at 0 0 8", "tile 4x1 reddish_brown at 0 3 8", "brick 4x1 reddish_brown at 0 0 1",
        "round_plate 1x1 reddish_brown at 0 0 2", "round_plate 1x1 reddish_brown at 0 0 7",
        "round_plate 1x1 reddish_brown at 3 0 2", "round_plate 1x1 reddish_brown at 3 0 7",
        "plate 4x6 reddish_brown at 0 1 2", "plate 4x6 white at 0 2 2", "plate 4x4 blue at 0 3 4",
        "tile 4x1 white at 0 3 3", "tile 2x2 white at 1 3 1",
      },
    },
    double_bed = {
      title = "Double bed", lot = 100102, w = 2, h = 2, blocks = true, back = true,
      bricks = {
        "brick 8x1 reddish_brown at 0 0 0", "brick 8x1 reddish_brown at 0 3 0", "plate 6x1 reddish_brown at 1 6 0",
        "round_plate 1x1 yellow at 0 6 0", "round_plate 1x1 yellow at 7 6 0", "plate 8x8 reddish_brown at 0 0 1",
        "plate 8x8 reddish_brown at 0 1 1", "plate 8x8 white at 0 2 1", "plate 8x4 dark_red at 0 3 5",
        "plate 8x1 white at 0 3 4", "tile 2x2 white at 1 3 1", "tile 2x2 white at 5 3 1",
      },
    },
    table = {
      title = "Table", lot = 100103, w = 2, h = 1, blocks = true, back = false,
      bricks = {
        "round_brick 1x1 reddish_brown at 1 0 0", "round_brick 1x1 reddish_brown at 1 0 3",
        "round_brick 1x1 reddish_brown at 8 0 0", "round_brick 1x1 reddish_brown at 8 0 3", "plate 8x4 nougat at 1 3 0",
        "round_plate 1x1 white at 2 4 1", "round_plate 1x1 white at 7 4 2", "round_brick 1x1 clear_red at 5 4 1",
      },
    },
    round_table = {
      title = "Round table", lot = 100104, w = 1, h = 1, blocks = true, back = false,
      bricks = {
        "plate 2x2 reddish_brown at 1 0 1", "plate 2x2 reddish_brown at 1 1 1", "plate 2x4 reddish_brown at 1 2 0",
        "plate 4x2 nougat at 0 3 1", "plate 2x1 nougat at 1 3 0", "plate 2x1 nougat at 1 3 3",
        "tile 2x2 white at 1 4 1",
      },
    },
    chair = {
      title = "Chair", lot = 100105, w = 1, h = 1, blocks = false, back = false,
      bricks = {
        "round_plate 1x1 reddish_brown at 1 0 1", "round_plate 1x1 reddish_brown at 1 0 3",
        "round_plate 1x1 reddish_brown at 2 0 1", "round_plate 1x1 reddish_brown at 2 0 3",
        "plate 2x3 reddish_brown at 1 1 1", "tile 2x2 red at 1 2 2", "round_brick 1x1 reddish_brown at 1 2 1",
        "round_brick 1x1 reddish_brown at 2 2 1", "tile 2x1 reddish_brown at 1 5 1",
      },
    },
    stool = {
      title = "Stool", lot = 100106, w = 1, h = 1, blocks = false, back = false,
      bricks = {
        "round_plate 1x1 reddish_brown at 1 0 1", "round_plate 1x1 reddish_brown at 1 0 2",
        "round_plate 1x1 reddish_brown at 2 0 1", "round_plate 1x1 reddish_brown at 2 0 2",
        "plate 2x2 reddish_brown at 1 1 1", "tile 2x2 nougat at 1 2 1",
      },
    },
    bench = {
      title = "Bench", lot = 100107, w = 2, h = 1, blocks = true, back = true,
      bricks = {
        "plate 1x3 reddish_brown at 1 0 0", "plate 1x3 reddish_brown at 8 0 0", "plate 8x2 nougat at 1 1 1",
        "plate 8x1 reddish_brown at 1 1 0", "round_brick 1x1 reddish_brown at 1 2 0",
        "round_brick 1x1 reddish_brown at 4 2 0", "round_brick 1x1 reddish_brown at 5 2 0",
        "round_brick 1x1 reddish_brown at 8 2 0", "plate 8x1 nougat at 1 5 0",
      },
    },
    bookcase = {
      title = "Bookcase", lot = 100108, w = 1, h = 1, blocks = true, back = true,
      bricks = {
        "plate 4x2 reddish_brown at 0 0 0", "brick 1x2 reddish_brown at 0 1 0", "brick 1x2 blue at 1 1 0",
        "brick 1x2 yellow at 2 1 0", "brick 1x2 reddish_brown at 3 1 0", "plate 4x2 reddish_brown at 0 4 0",
        "brick 1x2 reddish_brown at 0 5 0", "brick 1x2 green at 1 5 0", "brick 1x2 red at 2 5 0",
        "brick 1x2 reddish_brown at 3 5 0", "plate 4x2 reddish_brown at 0 8 0", "brick 1x2 reddish_brown at 0 9 0",
        "brick 1x2 tan at 1 9 0", "brick 1x2 medium_blue at 2 9 0", "brick 1x2 reddish_brown at 3 9 0",
        "plate 4x2 reddish_brown at 0 12 0",
      },
    },
    wardrobe = {
      title = "Wardrobe", lot = 100109, w = 1, h = 1, blocks = true, back = true,
      bricks = {
        "plate 4x2 reddish_brown at 0 0 0", "brick 2x2 dark_orange at 0 1 0", "brick 2x2 dark_orange at 2 1 0",
        "brick 2x2 dark_orange at 0 4 0", "brick 2x2 dark_orange at 2 4 0", "brick 2x2 dark_orange at 0 8 0",
        "brick 2x2 dark_orange at 2 8 0", "brick 2x2 dark_orange at 0 11 0", "brick 2x2 dark_orange at 2 11 0",
        "plate 4x1 dark_orange at 0 7 0", "plate 1x1 dark_orange at 0 7 1", "plate 1x1 dark_orange at 3 7 1",
        "round_plate 1x1 yellow at 1 7 1", "round_plate 1x1 yellow at 2 7 1", "plate 4x2 reddish_brown at 0 14 0",
      },
    },
    counter = {
      title = "Counter", lot = 100110, w = 1, h = 1, blocks = true, back = false,
      bricks = {
        "plate 4x2 reddish_brown at 0 0 1", "brick 4x2 dark_orange at 0 1 1", "plate 4x2 reddish_brown at 0 4 1",
        "tile 2x2 tan at 0 5 1", "tile 2x2 tan at 2 5 1",
      },
    },
    fireplace = {
      title = "Fireplace", lot = 100111, w = 1, h = 1, blocks = true, back = true,
      bricks = {
        "plate 4x4 dark_grey at 0 0 0", "brick 4x1 black at 0 1 0", "brick 4x1 black at 0 4 0",
        "brick 1x2 medium_grey at 0 1 1", "brick 1x2 medium_grey at 0 4 1", "brick 1x2 medium_grey at 3 1 1",
        "brick 1x2 medium_grey at 3 4 1", "plate 2x1 reddish_brown at 1 1 2", "round_brick 1x1 clear_red at 1 2 2",
        "round_plate 1x1 clear_yellow at 2 2 2", "plate 4x2 reddish_brown at 0 7 1", "plate 4x1 reddish_brown at 0 7 0",
        "slope 4x2 medium_grey at 0 8 1", "brick 4x1 medium_grey at 0 8 0", "brick 2x2 medium_grey at 1 11 0",
        "brick 2x2 medium_grey at 1 14 0",
      },
    },
    stove = {
      title = "Stove", lot = 100112, w = 1, h = 1, blocks = true, back = true,
      bricks = {
        "brick 4x2 black at 0 0 0", "brick 1x1 black at 0 0 2", "brick 2x1 clear_red at 1 0 2",
        "brick 1x1 black at 3 0 2", "plate 4x2 dark_grey at 0 3 1", "plate 4x1 dark_grey at 0 3 0",
        "round_brick 1x1 light_grey at 2 4 1", "round_brick 1x1 black at 0 4 0", "round_brick 1x1 black at 0 7 0",
        "round_brick 1x1 black at 0 10 0", "round_brick 1x1 black at 0 13 0",
      },
    },
    barrel = {
      title = "Barrel", lot = 100113, w = 1, h = 1, blocks = true, back = false,
      bricks = {
        "plate 2x2 black at 1 0 1", "round_brick 1x1 dark_orange at 1 1 1", "round_brick 1x1 dark_orange at 1 1 2",
        "round_brick 1x1 dark_orange at 2 1 1", "round_brick 1x1 dark_orange at 2 1 2", "plate 2x2 black at 1 4 1",
        "round_plate 1x1 dark_orange at 1 5 1", "round_plate 1x1 dark_orange at 1 5 2",
        "round_plate 1x1 dark_orange at 2 5 1", "round_plate 1x1 dark_orange at 2 5 2",
        "tile 2x2 reddish_brown at 1 6 1",
      },
    },
    box = {
      title = "Box", lot = 100114, w = 1, h = 1, blocks = true, back = false,
      bricks = {
        "plate 4x4 reddish_brown at 0 0 0", "brick 4x2 dark_tan at 0 1 0", "brick 4x2 dark_tan at 0 1 2",
        "plate 4x4 reddish_brown at 0 4 0", "brick 2x2 tan at 1 5 1", "tile 2x2 dark_tan at 1 8 1",
      },
    },
    anvil = {
      title = "Anvil", lot = 100115, w = 1, h = 1, blocks = true, back = false,
      bricks = {
        "plate 2x2 reddish_brown at 1 0 1", "plate 2x2 black at 1 1 1",
        "inverted_slope 2x2 dark_grey at 0 2 1 facing west", "inverted_slope 2x2 dark_grey at 2 2 1 facing east",
        "tile 2x2 dark_grey at 0 5 1", "tile 2x2 dark_grey at 2 5 1",
      },
    },
    workbench = {
      title = "Workbench", lot = 100116, w = 2, h = 1, blocks = true, back = true,
      bricks = {
        "brick 1x4 reddish_brown at 1 0 0", "brick 1x4 reddish_brown at 8 0 0", "plate 8x4 dark_tan at 1 3 0",
        "brick 8x1 reddish_brown at 1 4 0", "brick 1x2 dark_grey at 8 4 2", "tile 4x1 tan at 3 4 2",
        "round_plate 1x1 red at 2 4 3",
      },
    },
    lamp = {
      title = "Lamp", lot = 100117, w = 1, h = 1, blocks = false, back = false,
      bricks = {
        "plate 2x2 black at 1 0 1", "round_brick 1x1 black at 1 1 1", "round_brick 1x1 black at 1 4 1",
        "round_brick 1x1 black at 1 7 1", "round_brick 1x1 clear_yellow at 1 10 1", "round_plate 1x1 black at 1 13 1",
      },
    },
    plant = {
      title = "Plant", lot = 100118, w = 1, h = 1, blocks = false, back = false,
      bricks = {
        "brick 2x2 dark_orange at 1 0 1", "round_brick 1x1 green at 1 3 1", "round_brick 1x1 bright_green at 2 3 2",
        "round_plate 1x1 lime at 2 3 1", "round_plate 1x1 lime at 1 3 2", "round_brick 1x1 bright_green at 1 6 1",
        "round_plate 1x1 pink at 1 9 1", "round_plate 1x1 yellow at 2 6 2",
      },
    },
  },

  chest = {
    cost = {},
    bricks = {
      "plate 4x2 black at 0 0 1", "brick 4x2 reddish_brown at 0 1 1", "plate 4x2 yellow at 0 4 1",
      "ridge 1x2 yellow at 0 5 1", "ridge 2x2 reddish_brown at 1 5 1", "ridge 1x2 yellow at 3 5 1",
    },
  },

  -- What "Furnish room" puts in each kind of room, the most important first.
  rooms = entries {
    bedroom = { "bed", "wardrobe", "lamp", "chair" },
    living = { "fireplace", "table", "chair", "chair", "bookcase", "lamp" },
    kitchen = { "stove", "counter", "barrel", "round_table", "stool", "stool" },
    taproom = {
      "counter", "counter", "fireplace", "table", "bench", "round_table", "stool", "stool", "barrel", "barrel",
    },
    shop = { "counter", "counter", "bookcase", "box", "barrel", "lamp" },
    forge = { "fireplace", "anvil", "workbench", "barrel", "box" },
    workshop = { "workbench", "stool", "table", "box", "barrel" },
    store = { "box", "barrel", "box", "barrel", "box" },
    hall = { "bench", "lamp", "round_table", "lamp" },
    study = { "bookcase", "table", "chair", "bookcase", "lamp" },
  },

  -- The sets that templates are built in.
  styles = entries {
    highland = {
      title = "Highland", footing = "stone", walls = "stone", upper = "plaster", inner = "plaster", tower = "stone",
      floor = "dark_wood", hard_floor = "flagstone", fine_floor = "rug", stairs = "stone", roof = "slate",
    },
    woodland = {
      title = "Woodland", footing = "timber", walls = "log", upper = "timber", inner = "log", tower = "fieldstone",
      floor = "plank", hard_floor = "cobble", fine_floor = "light_wood", stairs = "wood", roof = "thatch",
    },
    town = {
      title = "Town", footing = "stone", walls = "brick", upper = "timber", inner = "plaster", tower = "brick",
      floor = "light_wood", hard_floor = "cobble", fine_floor = "marble", stairs = "wood", roof = "shingle",
    },
    seaside = {
      title = "Seaside", footing = "stone", walls = "sandstone", upper = "plaster", inner = "plaster",
      tower = "sandstone", floor = "light_wood", hard_floor = "flagstone", fine_floor = "marble", stairs = "stone",
      roof = "tile",
    },
  },
})
