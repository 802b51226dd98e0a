-- The game's text without its markup, and the names that a caller may use for its things.
local Bridge = ...

local ICONS = {
  FOOD = "Food", PRODUCTION = "Production", GOLD = "Gold", RESEARCH = "Science", CULTURE = "Culture",
  PEACE = "Faith", TOURISM = "Tourism", HAPPINESS_1 = "Happiness", HAPPINESS_3 = "Unhappiness",
  HAPPINESS_4 = "Unhappiness", STRENGTH = "Strength", RANGE_STRENGTH = "Ranged Strength", MOVES = "Movement",
  INFLUENCE = "Influence",
}

-- Most icons stand beside their word, or before a name. The others stand for it.
local function spell_icons(text)
  return (text:gsub("()%[ICON_([%u%d_]+)%]()", function(from, icon, to)
    local word = ICONS[icon]
    if word then
      local before = text:sub(1, from - 1):gsub("%b[]", " "):match("(%a*)%s*$")
      local after = text:sub(to):gsub("%[NEWLINE%]", "."):gsub("%b[]", ""):match("^%s*(%a* ?%a*)")
      local named = after:find("^%u") and not after:find("^When")
      local said = (before .. " " .. after):lower():find(word:lower():match("%a+$"):sub(1, 4))
      return not (named or said) and " " .. word .. " " or nil
    end
  end))
end

function Bridge.text(key)
  local text = key:find("^TXT_KEY_") and Locale.ConvertTextKey(key) or key
  text = spell_icons(text):gsub("%[NEWLINE%]", " "):gsub("%[%u[%u%d_=:,]*%]", ""):gsub("%[\\LINK%]", "")
  return (text:gsub("%s+", " "):gsub(" ([,.]%f[%s%z])", "%1"):gsub("^ ", ""):gsub(" $", ""))
end

-- The name of a row of any GameInfo table.
function Bridge.name(row)
  return Bridge.text(row.Description or row.Type)
end

function Bridge.city_name(city)
  return Bridge.text(city:GetName())
end

function Bridge.era_name(era)
  return (Bridge.name(GameInfo.Eras[era]):gsub(" Era$", ""))
end

-- For comparing what a caller wrote with what the game calls it.
function Bridge.folded(text)
  return ((text or ""):lower():gsub("[%p%s]", ""))
end

-- A build's own description is a sentence, so it goes by what it makes.
function Bridge.build_name(build)
  local made = build.ImprovementType and GameInfo.Improvements[build.ImprovementType]
    or build.RouteType and GameInfo.Routes[build.RouteType]
  if made then
    return Bridge.name(made)
  end
  return (build.Type:gsub("^BUILD_", ""):gsub("_", " "):gsub("(%u)(%u+)", function(first, rest)
    return first .. rest:lower()
  end))
end

local TABLES = {
  belief = { "Beliefs" },
  build = { "Builds" },
  item = { "Units", "Buildings", "Projects", "Processes" },
  policy = { "PolicyBranchTypes", "Policies" },
  promotion = { "UnitPromotions" },
  religion = { "Religions" },
  resource = { "Resources" },
  specialist = { "Specialists" },
  tech = { "Technologies" },
}

-- A belief's description is its effect.
function Bridge.name_in(table_name, row)
  if table_name == "Beliefs" then
    return Bridge.text(row.ShortDescription)
  end
  return table_name == "Builds" and Bridge.build_name(row) or Bridge.name(row)
end

local indexes = {}

local function index(kind)
  if not indexes[kind] then
    local named, spellings = {}, {}
    for table_name in Bridge.each(TABLES[kind]) do
      for row in GameInfo[table_name]() do
        local name = Bridge.name_in(table_name, row)
        named[name] = named[name] or {}
        table.insert(named[name], { row = row, table = table_name })
        spellings[row.Type], spellings[row.Type:gsub("^%u+_", "")] = name, name
      end
    end
    for name in pairs(named) do
      spellings[name] = name
    end
    indexes[kind] = { named = named, spellings = spellings }
  end
  return indexes[kind]
end

-- The row with this name, and its table's name. Rows can share a name; the first that fits wins.
function Bridge.find(kind, name, fits)
  local entries = assert(index(kind).named[name], name)
  for entry in Bridge.each(entries) do
    if not fits or fits(entry.row, entry.table) then
      return entry.row, entry.table
    end
  end
  return entries[1].row, entries[1].table
end

function Bridge.facts.vocabulary()
  local all = {}
  for kind in pairs(TABLES) do
    all[kind] = index(kind).spellings
  end
  return all
end
