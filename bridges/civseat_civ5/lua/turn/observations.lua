-- News of the changes that the game does not announce.
local Seat = ...

-- look returns how things stand, given how they stood. Its first look only takes stock.
local function observe(look)
  local last
  table.insert(Seat.watchers, function()
    if not last or Seat.me():IsTurnActive() then
      last = look(last)
    end
  end)
end

observe(function(lacking)
  local team, techs = Seat.team(), lacking or {}
  if not lacking then
    for tech in GameInfo.Technologies() do
      techs[#techs + 1] = tech.ID
    end
  end
  return Seat.map(techs, function(tech)
    if not team:IsHasTech(tech) then
      return tech
    elseif lacking then
      Seat.tell("Learned " .. Seat.name(GameInfo.Technologies[tech]))
    end
  end)
end)

observe(function(last)
  local sizes = {}
  for city in Seat.each(Seat.my_cities()) do
    local id, size = city:GetID(), city:GetPopulation()
    local before = last and last[id] or size
    sizes[id] = size
    if size ~= before then
      local change = size > before and " grew to " or " shrank to "
      Seat.tell(Seat.city_name(city) .. change .. size, city:GetX(), city:GetY())
    end
  end
  return sizes
end)

observe(function(last)
  local met = {}
  for player in Seat.each(Seat.acquaintances()) do
    met[player:GetID()] = true
    if last and not last[player:GetID()] then
      Seat.tell("Met " .. Seat.player_name(player))
    end
  end
  return met
end)

observe(function(last)
  local seen, owners, lists = {}, {}, {}
  for unit in Seat.each(Seat.foreign_units()) do
    local key = unit:GetOwner() .. ":" .. unit:GetID()
    seen[key] = true
    if last and not last[key] then
      local owner = Seat.player_name(Players[unit:GetOwner()])
      owners[#owners + 1] = not lists[owner] and owner or nil
      lists[owner] = lists[owner] or {}
      table.insert(lists[owner], Seat.unit_name(unit) .. " (" .. unit:GetX() .. "," .. unit:GetY() .. ")")
    end
  end
  for owner in Seat.each(owners) do
    Seat.tell("Sighted " .. owner .. ": " .. table.concat(lists[owner], ", "))
  end
  return seen
end)
