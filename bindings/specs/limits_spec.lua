local helper = require "helper"

describe("a chain of posts", function()
  local function chain(listeners)
    local world, ann = helper.with_mod("command('go', function() post(world, 'Start') end) " .. listeners, { expect_errors = true })
    ann:types "/go"
    return world
  end

  it("can go through many pages, and post for each entry", function()
    local world = chain [[
      on.Start(function() post(world, "Page", 1) post(world, "Page", 41) end)
      on.Page(function(_, page)
        for _ = 1, 25 do post(world, "Pay") end
        if page % 40 ~= 0 then post(world, "Page", page + 1) end
      end)
      on.Pay(function() post(world, "Paid") end)
      on.Paid(function() world.state.paid = (world.state.paid or 0) + 1 end)
    ]]
    assert.same({ {}, 2000 }, { world.errors, world.state.paid })
  end)

  it("ends when its branches repeat too", function()
    local world = chain [[
      on.Start(function() post(world, "A", 1) end)
      on.A(function(_, n) if n < 3 then post(world, "A", n + 1) post(world, "B") end end)
      on.B(function() world.state.runs = (world.state.runs or 0) + 1 post(world, "B") post(world, "A", 1) end)
    ]]
    assert.matches("posts keep causing more posts", world.errors[1])
    assert.is_true(world.state.runs < 2 * 2000)
  end)

  it("that is too wide is told what it may send", function()
    local world = chain [[
      on.Start(function() for _ = 1, 100 do post(world, "Row") end end)
      on.Row(function() for _ = 1, 20 do post(world, "Cell") end end)
      on.Cell(function() end)
    ]]
    assert.matches("the listeners to Row sent 20, and its share of the chain's 2000 is 19", world.errors[1], 1, true)
  end)
end)

describe("a runaway function", function()
  it("does not stop another that the same line registered", function()
    local _, ann = helper.with_mod([[
      local function define(name, fn) command(name, {}, fn) end
      define("spin", function() while true do end end)
      define("fine", function(player) player:tell "fine" end)
    ]], { expect_errors = true })
    for _ = 1, 3 do ann:types "/spin" end
    ann:types "/fine"
    assert.equal("fine", ann:heard())
  end)
end)

describe("a line of chat", function()
  it("is cut to 1,024 characters", function()
    assert.equal(("𝄞"):rep(1024), (helper.outcome "player:tell(('𝄞'):rep(200000))"))
  end)

  for _, call in ipairs { "player:tell", "player:say", "zone:tell" } do
    it("costs steps by its length, in " .. call, function()
      assert.matches("ran too long", (helper.outcome("local s = ('x'):rep(1024) for _ = 1, 5000 do " .. call .. "(s) end")))
    end)
  end
end)

describe("pcall", function()
  it("costs steps by the size of the state that it may have to put back", function()
    local body = "local t = {} for i = 1, 20000 do t[i] = i end player.state.t = t for _ = 1, %d do pcall(type, 1) end player:tell 'done'"
    assert.equal("done", (helper.outcome(body:format(10))))
    assert.matches("ran too long", (helper.outcome(body:format(100))))
  end)
end)
