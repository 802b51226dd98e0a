-- The installed game's database and text, in place of the rows that the other files make up.
local S, _, files = ...

for name, contents in pairs(files.tables) do
  S.declare_table(name, contents.columns)
  S.rows(name, contents.rows)
end

local defines = {}
for _, row in ipairs(files.tables.Defines.rows) do
  defines[row.Name] = row.Value
end
S.defines = setmetatable({}, {
  __index = defines,
  __newindex = function(_, name, made_up) defines[name] = defines[name] or made_up end,
})

function S.rows() end
function S.Locale.ConvertTextKey(key, ...) return key and files.text(key, ...) end

-- The made-up rules go by these names.
for made_up, real in pairs({
  BUILDING_PYRAMIDS = "BUILDING_PYRAMID", RESOLUTION_EMBARGO = "RESOLUTION_PLAYER_EMBARGO",
  RESOLUTION_WORLD_LEADER = "RESOLUTION_DIPLOMATIC_VICTORY",
}) do
  S.ids[made_up] = S.ids[real]
end
