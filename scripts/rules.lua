-- Your changes to the rules. defaults.lua explains each one. Save this file and they are live.
return {
  bbb = {
    consume_bricks = false,
  },
}
