-- A building contest. Visitors vote for the property they stand on, and a GM ends the round.
-- The votes belong to the whole server, so they are in world.state, which only posts change.
local contest = declare_rules("contest", { prize = 500 })

command("vote", { help = "Votes for the property that you are visiting. A later vote replaces it." }, function(player)
  local property = player.zone.property
  if not property.owner or property.owner == player.id then
    refuse "Vote for somebody else's property."
  end
  -- By account, so that four characters do not make four votes.
  post(world, "contest.Vote", { account = player.account, owner = property.owner, name = property.owner_name })
  player:tell(("You voted for %s."):format(property.owner_name))
end)

on["contest.Vote"](function(_, vote)
  world.state.contest = world.state.contest or {}
  world.state.contest[vote.account] = { owner = vote.owner, name = vote.name }
end)

---@return { owner: Id, name: string, votes: integer }[]
local function standings()
  local by_owner, ranked = {}, {}
  for _, vote in pairs(world.state.contest or {}) do
    if not by_owner[vote.owner] then
      by_owner[vote.owner] = { owner = vote.owner, name = vote.name, votes = 0 }
      table.insert(ranked, by_owner[vote.owner])
    end
    by_owner[vote.owner].votes = by_owner[vote.owner].votes + 1
  end
  table.sort(ranked, function(a, b) return a.votes > b.votes end)
  return ranked
end

command("standings", { help = "Shows the contest's leaders." }, function(player)
  local ranked = standings()
  for place = 1, math.min(5, #ranked) do
    player:tell(("%d. %s, with %d"):format(place, ranked[place].name, ranked[place].votes))
  end
end)

command("endcontest", { gm = true, help = "Pays the leaders, and starts a new round." }, function()
  post(world, "contest.Ended")
end)

on["contest.Ended"](function()
  local ranked = standings()
  for _, entry in ipairs(ranked) do
    if entry.votes == ranked[1].votes then
      post(entry.owner, "contest.Won")
    end
  end
  world.state.contest = nil
end)

on["contest.Won"](function(player)
  player:earn(contest.prize, "contest prize")
  player:tell "You won the building contest!"
end)
