describe("chat", function()
  local world, ann

  before_each(function()
    world = sim.world()
    ann = world:join "Ann"
  end)

  it("reaches everyone on the property, the speaker too, and nobody else", function()
    local bob, cat = world:join("Bob", { visiting = ann }), world:join "Cat"
    ann:types "Hello there"
    assert.same({ "Hello there", "Hello there" }, { ann:heard(), bob:heard() })
    assert.equal("Ann", bob:received("ChatMessage").senderName)
    assert.is_nil(cat:heard())
  end)

  it("says when a command is unknown, unless it is the client's own", function()
    ann:types "/t anyone there?"
    assert.is_nil(ann:heard())
    ann:types "/frobnicate"
    assert.equal("There is no command /frobnicate. /help lists them.", ann:heard())
  end)

  describe("/help", function()
    it("lists only what the player may use", function()
      local gm = world:join("Gem", { gm = true })
      ann:types "/help"
      gm:types "/HELP"
      assert.truthy(ann:heard "^/visit NAME %[MAP%] %- ")
      assert.is_nil(ann:heard "^/give")
      assert.truthy(gm:heard "^/give LOT %[COUNT%]")
    end)

    it("explains one command", function()
      ann:types "/h /home"
      assert.equal(1, #ann:received_all "ChatMessage")
      ann:types "/help nothing"
      assert.matches("no such command", ann:heard())
    end)
  end)

  describe("/give", function()
    it("gives a GM items, on the ledger", function()
      local gm = world:join("Gem", { gm = true })
      gm:types "/give 31 25"
      gm:types "/gmadditem 12504"
      assert.same({ 125, 4 }, { gm:sees("BRICKS", 31), gm:sees("MODELS", 12504) })
      local entry = world.ledger[#world.ledger]
      assert.same({ "GM gift", gm.id, gm.id }, { entry.reason, entry.actor, entry.to })
    end)

    it("gives a player nothing", function()
      ann:types "/give 31 25"
      assert.equal("/give needs GM level 8.", ann:heard())
      assert.equal(100, ann.bags.BRICKS:count(31))
    end)

    it("says what is wrong with a line", function()
      local gm = world:join("Gem", { gm = true })
      for line, answer in pairs {
        ["/give"] = "LOT is missing. Usage: /give LOT [COUNT]",
        ["/give brick"] = "LOT must be a whole number. Usage: /give LOT [COUNT]",
        ["/give 99999999999"] = "No item has LOT 99999999999.",
        ["/give 6662"] = "Brick-built model has to be built.",
        ["/give 31 -1"] = "The count is from 1 to 1000000.",
      } do
        gm:types(line)
        assert.equal(answer, gm:heard())
      end
    end)
  end)
end)
