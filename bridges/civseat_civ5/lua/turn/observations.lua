-- News of the changes that the game does not announce.
local Bridge = ...

-- look returns how things stand, given how they stood. Its first look only takes stock.
local function observe(look)
  local last
  table.insert(Bridge.watchers, function()
    if not last or Bridge.me():IsTurnActive() then
      last = look(last)
    end
  end)
end

observe(function(lacking)
  local team, techs = Bridge.team(), lacking or {}
  if not lacking then
    for tech in GameInfo.Technologies() do
      techs[#techs + 1] = tech.ID
    end
  end
  return Bridge.map(techs, function(tech)
    if not team:IsHasTech(tech) then
      return tech
    elseif lacking then
      Bridge.tell("Learned " .. Bridge.name(GameInfo.Technologies[tech]))
    end
  end)
end)

observe(function(last)
  local sizes = {}
  for city in Bridge.each(Bridge.my_cities()) do
    local id, size = city:GetID(), city:GetPopulation()
    local before = last and last[id] or size
    sizes[id] = size
    if size ~= before then
      local change = size > before and " grew to " or " shrank to "
      Bridge.tell(Bridge.city_name(city) .. change .. size, city:GetX(), city:GetY())
    end
  end
  return sizes
end)

-- A wonder leaves the queue without a word when a rival finishes it.
observe(function(last)
  local queued = {}
  for city in Bridge.each(Bridge.my_cities()) do
    local id = city:GetID()
    queued[id] = {}
    for place = 0, city:IsPuppet() and -1 or city:GetOrderQueueLength() - 1 do
      local order, item = city:GetOrderFromQueue(place)
      queued[id][item] = order == OrderTypes.ORDER_CONSTRUCT or queued[id][item] or nil
    end
    for item in pairs(last and last[id] or {}) do
      if not (queued[id][item] or city:IsHasBuilding(item) or city:CanConstruct(item, 1, 0, 0)) then
        local lost = " can no longer build " .. Bridge.name(GameInfo.Buildings[item])
        Bridge.tell(Bridge.city_name(city) .. lost, city:GetX(), city:GetY())
      end
    end
  end
  return queued
end)

observe(function(last)
  local met = {}
  for player in Bridge.each(Bridge.acquaintances()) do
    met[player:GetID()] = true
    if last and not last[player:GetID()] then
      Bridge.tell("Met " .. Bridge.player_name(player))
    end
  end
  return met
end)

observe(function(last)
  local seen, owners, lists = {}, {}, {}
  for unit in Bridge.each(Bridge.foreign_units()) do
    local key = unit:GetOwner() .. ":" .. unit:GetID()
    seen[key] = true
    if last and not last[key] then
      local owner = Bridge.player_name(Players[unit:GetOwner()])
      owners[#owners + 1] = not lists[owner] and owner or nil
      lists[owner] = lists[owner] or {}
      table.insert(lists[owner], Bridge.unit_at(unit))
    end
  end
  for owner in Bridge.each(owners) do
    Bridge.tell("Sighted " .. owner .. ": " .. table.concat(lists[owner], ", "))
  end
  return seen
end)
