-- How large a build may be depends on the builder's rank, which a GM gives.
local ranks = declare_rules("ranks", {
  first = "apprentice",
  max_bricks = entries { apprentice = 200, builder = 2000, master = 20000 },
})

on.BuildCreated(function(player, event)
  local rank = ranks.max_bricks[player.state.rank] and player.state.rank or ranks.first
  if event.build.bricks > ranks.max_bricks[rank] then
    refuse(("As %s you can build with %d bricks at most."):format(rank, ranks.max_bricks[rank]))
  end
end)

command("rank", { gm = true, args = { "who:character", "rank" }, help = "Gives a rank." }, function(player, args)
  if not ranks.max_bricks[args.rank] then
    refuse "There is no such rank."
  end
  post(args.who, "ranks.Given", args.rank)
  player:tell(("%s is now %s."):format(args.who.name, args.rank))
end)

on["ranks.Given"](function(player, rank)
  player.state.rank = rank
  player:tell(("Your rank is now %s."):format(rank))
end)
