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
end)
