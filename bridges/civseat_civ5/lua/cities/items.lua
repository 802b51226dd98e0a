-- The things that a city can make. An item is { row, table }.
local Bridge = ...

local Cities = Bridge.cities

Cities.words = { Units = "Unit", Buildings = "Building", Projects = "Project" }

function Cities.items(tables)
  local all = {}
  for table_name in Bridge.each(tables) do
    for row in GameInfo[table_name]() do
      all[#all + 1] = { row = row, table = table_name }
    end
  end
  return all
end

-- continuing is 1 for what the city has queued already.
function Cities.buildable(city, item, continuing)
  local id = item.row.ID
  if item.table == "Units" then
    return city:CanTrain(id, continuing, 0, 0, 0)
  elseif item.table == "Buildings" then
    return city:CanConstruct(id, continuing, 0, 0)
  elseif item.table == "Projects" then
    return city:CanCreate(id, continuing, 0)
  end
  return city:CanMaintain(id, continuing)
end

-- The item of this name, or my civilization's replacement for it.
function Cities.named(city, name)
  local row, table_name = Bridge.find("item", name, function(row, table_name)
    return Cities.buildable(city, { row = row, table = table_name }, 1)
  end)
  local word = Cities.words[table_name]
  local class = word == "Unit" and row.Class or word == "Building" and row.BuildingClass
  if class and not Cities.buildable(city, { row = row, table = table_name }, 1) then
    local civ = Bridge.civ_type()
    local wanted = { CivilizationType = civ, [word .. "ClassType"] = class }
    for override in GameInfo["Civilization_" .. word .. "ClassOverrides"](wanted) do
      row = override[word .. "Type"] and GameInfo[table_name][override[word .. "Type"]] or row
    end
  end
  return { row = row, table = table_name }
end
