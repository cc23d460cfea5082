std = "lua51"
max_line_length = 120
exclude_files = { ".tools", "**/testdata" }

stds.brickyard = {
  read_globals = {
    "after", "attempt", "before", "catalog", "command", "declare_rules", "entries", "every", "id", "json", "log",
    "now", "on", "plans", "post", "refuse", "server", "wire", world = { other_fields = true, read_only = false },
  },
}
stds.sim = { read_globals = { "catalog", "id", "json", "sim", "wire" } }

files["scripts/**/*.lua"].std = "lua51+brickyard"
files["examples/**/*.lua"].std = "lua51+brickyard"
files["bindings/reference/starter/**/*.lua"].std = "lua51+brickyard"
files["bindings/sim/*.lua"].std = "lua51+sim"
for _, specs in ipairs { "scripts/**/*_spec.lua", "examples/**/*_spec.lua", "bindings/**/*_spec.lua",
  "bindings/reference/starter/**/*_spec.lua" } do
  files[specs].std = "lua51+busted+sim"
  files[specs].max_line_length = 140
end
