-- Units: their state, the selection, and the way that missions and commands reach them.
local S = ...
local Unit, Activity = S.Unit, S.ActivityTypes

S.missions = S.missions or {} -- by name: can(unit, a, b), run(unit, a, b), and free if it needs no moves
S.commands = {}

S.named("Units", "UNIT_", "CATAPULT FIGHTER ATOMIC_BOMB PARATROOPER CARAVAN GREAT_ADMIRAL WORKBOAT")
S.named("Units", "UNIT_", "SCIENTIST ENGINEER MERCHANT ARTIST WRITER MUSICIAN MISSIONARY INQUISITOR")
S.named("Units", "UNIT_", "SS_BOOSTER VENETIAN_MERCHANT PORTUGUESE_NAU")
S.rows("Units", {
  { Type = "UNIT_SETTLER", Found = true },
  { Type = "UNIT_WORKER", WorkRate = 100, DefaultUnitAI = "UNITAI_WORKER" },
  { Type = "UNIT_WARRIOR", Combat = 8 },
  { Type = "UNIT_SCOUT", Combat = 5, DefaultUnitAI = "UNITAI_EXPLORE" },
  { Type = "UNIT_ARCHER", Combat = 5, RangedCombat = 7, Range = 2 },
  { Type = "UNIT_SPEARMAN", Combat = 11 },
  { Type = "UNIT_PROPHET", FoundReligion = true },
  { Type = "UNIT_CATAPULT", Combat = 7, RangedCombat = 8, Range = 2 },
  { Type = "UNIT_FIGHTER", RangedCombat = 45, Range = 8, Domain = "DOMAIN_AIR" },
  { Type = "UNIT_ATOMIC_BOMB", Range = 10, NukeDamageLevel = 1, Domain = "DOMAIN_AIR" },
  { Type = "UNIT_PARATROOPER", Combat = 65 },
  { Type = "UNIT_CARAVAN", Trade = true },
  { Type = "UNIT_GREAT_ADMIRAL", Domain = "DOMAIN_SEA" },
  { Type = "UNIT_WORKBOAT", Domain = "DOMAIN_SEA", WorkRate = 100 },
  { Type = "UNIT_ENGINEER", BaseHurry = 300 },
  { Type = "UNIT_SS_BOOSTER", SpaceshipProject = "PROJECT_SS_BOOSTER" },
  { Type = "UNIT_PORTUGUESE_NAU", Combat = 20, Domain = "DOMAIN_SEA" },
})

local function kind(unit) return S.info.Units[unit.type] end

table.insert(S.on_new.Unit, function(unit)
  unit.moves, unit.activity, unit.build = 120, Activity.ACTIVITY_AWAKE, -1
  unit.xp, unit.level, unit.promotions = 0, 1, {}
end)

S.fields(Unit, { MovesLeft = "moves", GetActivityType = "activity", GetBuildType = "build" })
function Unit:MaxMoves() return 120 end
function Unit:GetBaseCombatStrength() return kind(self).Combat or 0 end
function Unit:GetBaseRangedCombatStrength() return kind(self).RangedCombat or 0 end
function Unit:Range() return kind(self).Range or 0 end
function Unit:GetDomainType() return S.DomainTypes[kind(self).Domain or "DOMAIN_LAND"] end
function Unit:IsCombatUnit() return Unit.GetBaseCombatStrength(self) > 0 end
function Unit:IsEverFortifyable() return Unit.IsCombatUnit(self) and kind(self).Domain ~= "DOMAIN_SEA" end
function Unit:IsTrade() return kind(self).Trade or false end
function Unit:IsAutomated() return self.automated ~= nil end
function Unit:IsBusy() return self.busy or self.timer ~= nil end
function Unit:IsPromotionReady() return self.promotion_ready or false end
function Unit:LastMissionPlot() return self.goal and S.world.plots[self.goal] or Unit.GetPlot(self) end

function Unit:IsReadyToMove()
  return self.moves > 0 and self.activity == Activity.ACTIVITY_AWAKE
    and not (self.automated or self.goal or Unit.IsBusy(self))
end

-- With S.slow_selection, a selection shows only on the next frame.
local selecting
function S.UI.SelectUnit(unit)
  selecting = S.slow_selection and unit
  S.world.selected_unit = selecting and S.world.selected_unit or not selecting and unit or nil
end
table.insert(S.on_wipe, function() selecting = nil end)
table.insert(S.on_frame, function()
  S.world.selected_unit, selecting = selecting or S.world.selected_unit, nil
end)
function S.UI.GetHeadSelectedUnit() return S.world.selected_unit end

local function rule(rules, enum, value)
  for name, found in pairs(rules) do
    if enum[name] == value then
      return found
    end
  end
end

-- Like the core's, it does not look at the moves left.
function Unit:CanStartMission(mission, a, b)
  local found = rule(S.missions, S.MissionTypes, mission)
  return not self.busy and found and found.can(self, a, b) and true or false
end

function Unit:CanDoCommand(command, a)
  local found = rule(S.commands, S.CommandTypes, command)
  return not self.busy and found and found.can(self, a) and true or false
end

function S.wake(unit)
  unit.activity, unit.automated, unit.goal, unit.build = Activity.ACTIVITY_AWAKE, nil, nil, -1
  unit.stalled, unit.then_build = nil, nil
end

function S.Game.SelectionListGameNetMessage(message, what, a, b)
  local unit = S.world.selected_unit
  if not unit or Unit.IsBusy(unit) then
    return
  end
  S.later(function()
    if message == S.GameMessageTypes.GAMEMESSAGE_DO_COMMAND then
      if Unit.CanDoCommand(unit, what, a) then
        rule(S.commands, S.CommandTypes, what).run(unit, a)
      end
    elseif Unit.CanStartMission(unit, what, a, b) then
      local mission = rule(S.missions, S.MissionTypes, what)
      S.wake(unit)
      if unit.moves > 0 or mission.free then
        mission.run(unit, a, b)
      end
    end
  end)
end
