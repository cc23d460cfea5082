-- The owner names the property's friends. They may enter when it is open to friends.
local access = require "property.access"
local editing = require "property.editing"
local rules = require "rules"

command("friend", { args = { "name" }, help = "Names a friend of this property." }, function(player, args)
  access.require_owner(player)
  local property = player.zone.property
  local friend = world:character(args.name) or refuse "Nobody has that name."
  if friend.id == player.id then
    refuse "You own this property already."
  end
  property:add_friend(friend)
  if #property.friends > rules.property.max_friends then
    refuse(("A property can have %d friends at most."):format(rules.property.max_friends))
  end
  player:tell(("%s is a friend of this property."):format(friend.name))
  editing.review(player.zone)
end)

command("unfriend", { args = { "name" }, help = "Takes a friend off this property's list." }, function(player, args)
  access.require_owner(player)
  local property = player.zone.property
  for _, friend in ipairs(property.friends) do
    if friend.name:lower() == args.name:lower() then
      property:remove_friend(friend.id)
      player:tell(("%s is no longer a friend of this property."):format(friend.name))
      return editing.review(player.zone)
    end
  end
  refuse "No friend of this property has that name."
end)

command("friends", { help = "Lists this property's friends." }, function(player)
  access.require_owner(player)
  local friends = player.zone.property.friends
  for _, friend in ipairs(friends) do
    player:tell(friend.name)
  end
  if #friends == 0 then
    player:tell "This property has no friends yet. /friend NAME names one."
  end
end)
