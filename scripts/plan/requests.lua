-- The plan requests, which a browser, a bot or an assistant sends. The sender may be here, offline or elsewhere.
local access = require "property.access"
local answers = require "plan.answers"
local drafts = require "plan.drafts"
local permits = require "plan.permits"
local project = require "plan.project"
local roles = require "plan.roles"
local sales = require "plan.sales"
local storage = require "plan.storage"
local store = require "plan.store"
local templates = require "plan.templates"
local upkeep = require "plan.upkeep"

---Makes a handler that turns strangers away before anything else, and sends the answer that `act` gives.
---@param act fun(player: Player, msg: any): Message
---@return fun(player: Player, msg: any)
local function answering(act)
  return function(player, msg)
    roles.require_welcome(player)
    upkeep.run(player)
    player:send(act(player, msg))
  end
end

---@param act fun(player: Player, msg: any): boolean? Gives true if it has raised the house.
local function about_the_house(act)
  return answering(function(player, msg)
    return answers.house(player, act(player, msg))
  end)
end

---@param act fun(player: Player, msg: any)
local function at_the_store(act)
  return answering(function(player, msg)
    act(player, msg)
    return answers.store(player)
  end)
end

on.GetDraft(answering(answers.draft))

on.SaveDraft(answering(function(player, msg)
  roles.require_builder(player)
  player.zone.property.house:save_draft(drafts.read(player.zone, msg.plan), msg.revision)
  return answers.draft(player)
end))

on.CheckPlan(answering(function(player, msg)
  roles.require_builder(player)
  return wire.PlanChecked { report = drafts.report(player, drafts.read(player.zone, msg.plan)) }
end))

on.ListTemplates(answering(function(player, msg)
  roles.require_builder(player)
  local list = templates.list(player.zone, msg.style, msg.seed)
  return wire.TemplateList { style = templates.style(msg.style), styles = templates.styles, templates = list }
end))

on.GetTemplate(answering(function(player, msg)
  roles.require_builder(player)
  local plan = templates.get(player.zone, msg.kind, msg.style, msg.seed)
  return wire.PlanTemplate { plan = plan.json, report = drafts.report(player, plan) }
end))

on.GetHouse(about_the_house(function() end))
on.CancelProject(about_the_house(project.cancel))
on.Demolish(about_the_house(project.demolish))
on.Deliver(about_the_house(function(player, msg) return (project.deliver(player, msg.items)) end))
on.BuyMissing(about_the_house(function(player) store.buy_missing(player) end))
on.BuyWaitingFurniture(about_the_house(function(player) store.buy_waiting(player) end))
on.SetCoBuilder(about_the_house(function(player, msg) roles.set_co_builder(player, msg.name, msg.allowed) end))
on.ChestPut(about_the_house(function(player, msg) storage.put(player, msg.items) end))
on.ChestTake(about_the_house(function(player, msg) storage.take(player, "chest", msg.items) end))
on.CrateTake(about_the_house(function(player, msg) storage.take(player, "crate", msg.items) end))

on.CommitPlan(about_the_house(function(player, msg)
  roles.require_owner(player)
  return project.commit(player, drafts.as_seen(player, msg.revision))
end))

on.ReleaseHouse(about_the_house(function(player)
  roles.require_owner(player)
  sales.offer(player)
end))

on.BuyHouse(about_the_house(function(player, msg)
  if access.owns(player) then
    sales.withdraw(player)
  else
    sales.buy(player, msg.price)
  end
end))

on.GetStore(at_the_store(function() end))
on.BuyPermit(at_the_store(permits.buy))
on.BuyItems(at_the_store(function(player, msg) store.buy(player, msg.items) end))
on.SellFurniture(at_the_store(function(player, msg) store.sell(player, msg.items) end))
on.CraftFurniture(at_the_store(function(player, msg) store.craft(player, msg.items) end))
