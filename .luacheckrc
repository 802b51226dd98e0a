std = "lua51"
max_line_length = 110
include_files = { "bridges/**/*.lua", "generated/**/*.lua", "tests/**/*.lua" }

-- The game's globals. Enum tables all end in Types, but for the last few.
local api = {
  "Game", "Map", "Players", "Teams", "Network", "UI", "Locale", "PreGame", "OptionsManager", "DB",
  "Events", "LuaEvents", "GameInfo", "GameInfoTypes", "GameInfoActions", "GameDefines",
  "ContextPtr", "Controls", "UIManager",
  "TradeableItems", "InfluenceLevelTrend", "CoopWarStates", "GameStates", "InterfaceDirtyBits",
}
read_globals = api
ignore = { "113/.*Types" }
-- The hook reads the globals of whichever screen it runs in.
files["bridges/civseat_civ5/lua/base/hook.lua"] = { ignore = { "113" } }
files["tests"] = { unused_args = false, self = false }
files["tests/civ5/scenarios"] = { globals = { "S" } }
