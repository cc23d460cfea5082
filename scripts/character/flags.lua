-- The client notes in flags which hints it has shown. They are sent back to it at each login.
on.SetFlag(function(player, msg)
  player:set_flag(msg.iFlagID, msg.bFlag)
end)
