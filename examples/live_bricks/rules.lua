-- As in the live game, a model is its bricks, and nobody starts with many.
return {
  bbb = { exact_accounting = true },
  character = { bricks = 10, coins = 100 },
}
