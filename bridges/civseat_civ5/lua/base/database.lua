-- Look-ups in the game's database that are too frequent to search for each time.
local Bridge = ...

local groups = {}

-- The rows of a table that have this value in a column. The table is read only once.
function Bridge.rows_with(table_name, column, value)
  local key = table_name .. "." .. column
  if not groups[key] then
    local group = {}
    for row in GameInfo[table_name]() do
      local own = row[column] or ""
      group[own] = group[own] or {}
      table.insert(group[own], row)
    end
    groups[key] = group
  end
  return groups[key][value] or {}
end

function Bridge.yields_in(table_name, column, value)
  local yields = {}
  for row in Bridge.each(Bridge.rows_with(table_name, column, value)) do
    yields[row.YieldType] = (yields[row.YieldType] or 0) + (row.Yield or 0)
  end
  return yields
end
