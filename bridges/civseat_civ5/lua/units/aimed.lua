-- The missions that are aimed at a plot.
-- Each has plots(unit), those worth trying, and plan(unit, plot), which refuses or says what to send.
local Bridge = ...

local function in_sight(unit, radius, wanted)
  local plots = {}
  for plot in Bridge.each(Bridge.plots_within(unit:GetPlot(), radius)) do
    plots[#plots + 1] = Bridge.visible(plot) and (not wanted or wanted(plot)) and plot or nil
  end
  return plots
end

local function allowed(unit, plot, mission, rule)
  Bridge.require(Bridge.can_start(unit, MissionTypes[mission], plot:GetX(), plot:GetY()), rule, "x")
  return { type = mission }
end

local function at_sight(mission, rule)
  return function(unit, plot)
    Bridge.require(Bridge.visible(plot), rule, "x")
    return allowed(unit, plot, mission, rule)
  end
end

-- The mission by which the unit changes its base, and the bases.
local function bases(unit)
  local function plots(places)
    return Bridge.map(places, function(place)
      return Map.GetPlot(place.X, place.Y)
    end)
  end
  if unit:IsTrade() then
    return "MISSION_CHANGE_TRADE_UNIT_HOME_CITY", plots(Bridge.me():GetPotentialTradeUnitNewHomeCity(unit))
  elseif not Bridge.flies(unit) then
    return "MISSION_CHANGE_ADMIRAL_PORT", plots(Bridge.me():GetPotentialAdmiralNewPort(unit))
  end
  local found, taken = {}, {}
  for city in Bridge.each(Bridge.my_cities()) do
    found[#found + 1] = city:Plot()
  end
  for carrier in Bridge.each(Bridge.my_units()) do
    local plot = carrier:GetPlot()
    if carrier:CargoSpace() > 0 and not plot:IsCity() and not taken[plot:GetPlotIndex()] then
      found[#found + 1], taken[plot:GetPlotIndex()] = plot, true
    end
  end
  return "MISSION_REBASE", found
end

local function blast_in_sight(plot)
  for hit in Bridge.each(Bridge.plots_within(plot, GameDefines.NUKE_BLAST_RADIUS)) do
    if not Bridge.visible(hit) then
      return false
    end
  end
  return true
end

Bridge.aimed_missions = {
  attack = {
    plots = function(unit)
      return in_sight(unit, math.max(1, unit:Range()), Bridge.target_at)
    end,
    plan = function(unit, plot)
      return Bridge.plan_attack(unit, plot)
    end,
  },

  rebase = {
    plots = function(unit)
      return (select(2, bases(unit)))
    end,
    plan = function(unit, plot)
      local mission, plots = bases(unit)
      local rule, listed = "the plot is not a base with room that this unit can reach now", false
      for base in Bridge.each(plots) do
        listed = listed or Bridge.distance(base, plot) == 0
      end
      Bridge.require(listed and Bridge.crowd(unit, plot) < GameDefines.PLOT_UNIT_LIMIT, rule, "x")
      return allowed(unit, plot, mission, rule)
    end,
  },

  air_sweep = {
    apart = true,
    plots = function(unit)
      return Bridge.flies(unit) and in_sight(unit, unit:Range()) or {}
    end,
    plan = at_sight("MISSION_AIR_SWEEP", "a sweep takes a fighter, and a plot in its range and in sight"),
  },

  paradrop = {
    apart = true,
    plots = function(unit)
      return in_sight(unit, unit:GetDropRange())
    end,
    plan = at_sight(
      "MISSION_PARADROP",
      "a drop takes an unmoved paratrooper in friendly land, and a free plot in its range and in sight"
    ),
  },

  nuke = {
    apart = true,
    -- Only blasts wholly in sight are listed, or the gaps in the list would show who is in the fog.
    plots = function(unit)
      return unit:CanNuke() and in_sight(unit, unit:Range(), function(plot)
        return Bridge.target_at(plot) and blast_in_sight(plot)
      end) or {}
    end,
    plan = function(unit, plot)
      local rule = "it takes a nuclear weapon, and a known plot in its range"
      local near = Bridge.revealed(plot) and Bridge.distance(unit, plot) <= unit:Range()
      Bridge.require(unit:CanNuke() and near, rule, "x")
      for player in Bridge.each(Bridge.players()) do
        local wronged = not Bridge.at_war(player) and unit:IsNukeVictim(plot, player:GetTeam())
        Bridge.require(not wronged, "the blast would hit someone who is at peace with me", "x")
      end
      return allowed(unit, plot, "MISSION_NUKE", rule)
    end,
  },
}
