-- Spies. Like the core, it moves a dead spy, and lists any met player's city on a revealed plot.
local S = ...
local Player = S.Player

function S.place_spy(id, state, city)
  local spy = S.world.spies[id + 1]
  spy.CityX, spy.CityY = city and city.x or -1, city and city.y or -1
  spy.State, spy.TurnsLeft = "TXT_KEY_SPY_STATE_" .. state, state == "TRAVELLING" and 1 or -1
end

table.insert(S.setups, function(world)
  world.spies = {
    { AgentID = 0, Name = "TXT_KEY_SPY_NEFRET", Rank = "TXT_KEY_SPY_RANK_0" },
    { AgentID = 1, Name = "TXT_KEY_SPY_SETI", Rank = "TXT_KEY_SPY_RANK_1" },
  }
  S.place_spy(0, "UNASSIGNED")
  S.place_spy(1, "COUNTER_INTEL", S.me().cities[1])
  world.intrigue = {
    { Turn = 48, SpyName = "TXT_KEY_SPY_SETI", String = "Rome is building [ICON_SPY] an army." },
    { Turn = 41, SpyName = "TXT_KEY_SPY_SETI", String = "Greece plots against us." },
  }
end)

local function city_of(spy)
  return spy.CityX >= 0 and S.on_plot("cities", S.plot(spy.CityX, spy.CityY))[1] or nil
end

function Player:GetEspionageSpies() return self.id == S.ME and S.world.spies or self.spies or {} end
function Player:GetIntrigueMessages() return S.world.intrigue end
function Player:GetCoupChanceOfSuccess() return 45 end

function Player:GetAvailableSpyRelocationCities()
  local found, manned = {}, {}
  for _, spy in ipairs(S.world.spies) do
    manned[city_of(spy) or spy] = true
  end
  for _, id in ipairs(S.world.order) do
    for _, city in ipairs(S.world.players[id].cities) do
      if (id == S.ME or S.world.teams[S.ME].met[id]) and S.plot(city.x, city.y).seen and not manned[city] then
        table.insert(found, { PlayerID = id, CityID = city.id, Name = city.name })
      end
    end
  end
  return found
end

function Player:GetCityByID(id)
  for _, city in ipairs(self.cities) do
    if city.id == id then
      return city
    end
  end
end

function Player:CanSpyStageCoup(id)
  local spy = S.world.spies[id + 1]
  local ally = spy.State:find("RIGGING") and S.world.players[city_of(spy).owner].ally
  return ally ~= nil and ally ~= S.ME
end

function S.Network.SendMoveSpy(_, id, owner, city_id, diplomat)
  S.later(function()
    local city = city_id ~= -1 and Player.GetCityByID(S.world.players[owner], city_id)
    S.place_spy(id, city and "TRAVELLING" or "UNASSIGNED", city)
    S.world.spies[id + 1].IsDiplomat = diplomat
  end)
end

function S.Network.SendStageCoup(_, id)
  S.later(function()
    if S.world.unlucky then
      return S.place_spy(id, "DEAD")
    end
    local minor = S.world.players[city_of(S.world.spies[id + 1]).owner]
    minor.ally, minor.favor = S.ME, 70
  end)
end
