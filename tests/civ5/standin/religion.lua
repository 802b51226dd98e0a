-- Pantheons and religions, and the choices that a notification holds open.
local S = ...
local Game, Player, City, Network = S.Game, S.Player, S.City, S.Network

S.named("Religions", "RELIGION_", "PANTHEON BUDDHISM CHRISTIANITY ISLAM")
for _, group in ipairs({
  { "Pantheon", "GOD_OF_WAR FERTILITY_RITES STONE_CIRCLES" }, { "Founder", "TITHE PILGRIMAGE" },
  { "Follower", "PAGODAS MOSQUES CATHEDRALS" }, { "Enhancer", "RELIQUARY MESSIAH" },
  { "Reformation", "JESUIT_EDUCATION SACRED_SITES" },
}) do
  for name in group[2]:gmatch("%S+") do
    local row = { Type = "BELIEF_" .. name, ShortDescription = "TXT_KEY_X_" .. name, [group[1]] = true }
    row.Description = "A " .. group[1]:lower() .. " effect"
    S.rows("Beliefs", { row })
  end
end
S.texts.TXT_KEY_X_GOD_OF_WAR = "God of War"
S.named("Units", "UNIT_", "MISSIONARY")
S.rows("Units", { { Type = "UNIT_MISSIONARY", FaithCost = 200 } })

table.insert(S.setups, function(world)
  world.choices, world.religions_left = {}, 3
  for _, player in pairs(world.players) do
    player.beliefs, player.religion, player.buying, player.buying_index = {}, -1, 0, 0
  end
end)

local function founder(religion)
  for _, player in pairs(S.world.players) do
    if player.religion == religion and religion > 0 then
      return player
    end
  end
  S.violate("a religion that nobody founded crashes the game")
end

local function available(column)
  local taken, free = {}, {}
  for _, player in pairs(S.world.players) do
    for _, belief in ipairs(player.beliefs) do
      taken[belief] = true
    end
  end
  for id = 0, S.info.Beliefs.count - 1 do
    local row = S.info.Beliefs[id]
    free[#free + 1] = not taken[id] and (row[column] or column == "Bonus" and not row.Reformation) and id
      or nil
  end
  return free
end

for column in ("Pantheon Founder Follower Enhancer Reformation Bonus"):gmatch("%S+") do
  Game["GetAvailable" .. column .. "Beliefs"] = function() return available(column) end
end
function Game.GetMinimumFaithNextPantheon() return 15 end
function Game.GetNumReligionsStillToFound() return S.world.religions_left end
function Game.GetBeliefsInReligion(religion) return { unpack(founder(religion).beliefs) } end
function Game.GetHolyCityForReligion(religion) return founder(religion).holy_city end
function Game.GetNumCitiesFollowing() return 1 end
function Game.GetReligionName(id) return founder(id).religion_name or S.info.Religions[id].Description end

S.fields(Player, {
  GetReligionCreatedByPlayer = "religion", GetFaithPurchaseType = "buying",
  GetFaithPurchaseIndex = "buying_index",
})
function Player:HasCreatedPantheon() return #self.beliefs > 0 end
function Player:HasCreatedReligion() return self.religion > 0 end
function Player:GetBeliefInPantheon() return self.beliefs[1] or -1 end
function Player:CanCreatePantheon(paying) return #self.beliefs == 0 and (not paying or self.faith >= 15) end
function Player:IsTraitBonusReligiousBelief() return self.bonus_belief or false end
function Player:GetMinimumFaithNextGreatProphet() return 200 end
function Player:DoesUnitPassFaithPurchaseCheck() return true end
function Player:IsCanPurchaseAnyCity(_, _, id) return id == S.ids.UNIT_MISSIONARY and self.religion > 0 end
function City:GetNumFollowers(religion) return religion == self.religion and self.population or 0 end

function Player:GetNotificationSummaryStr(index) return S.world.notifications[index + 1].text end
function Player:GetNotificationDismissed(index) return S.world.notifications[index + 1].dismissed or false end

-- kind ends the names of both the blocker and the notification.
function S.open_choice(kind, x, y)
  local summary = S.Locale.ConvertTextKey("TXT_KEY_NOTIFICATION_SUMMARY_" .. kind)
  S.world.choices[kind] = { x = x, y = y, notification = S.notify(kind, summary) }
end

function S.settle_choice(kind)
  if S.world.choices[kind] then
    S.world.notifications[S.world.choices[kind].notification + 1].dismissed = true
    S.world.choices[kind] = nil
  end
end

table.insert(S.blockers, function()
  local kind = next(S.world.choices)
  return kind and "ENDTURN_BLOCKING_" .. kind
end)

function S.UI.ActivateNotification(id)
  for _, choice in pairs(S.world.choices) do
    if choice.notification == id and choice.x then
      S.popup("BUTTONPOPUP_FOUND_RELIGION", { Data1 = choice.x, Data2 = choice.y })
    end
  end
end

S.missions = S.missions or {}
for kind, allowed in pairs({
  FOUND_RELIGION = function(me) return me.religion < 0 and not S.world.choices.FOUND_RELIGION end,
  ENHANCE_RELIGION = function(me, city) return city == me.holy_city and not me.enhanced end,
}) do
  S.missions["MISSION_" .. kind] = {
    can = function(unit)
      local city = S.on_plot("cities", unit)[1]
      return unit.type == S.ids.UNIT_PROPHET and city ~= nil and city.owner == S.ME and allowed(S.me(), city)
    end,
    run = function(unit)
      S.remove_unit(unit)
      S.open_choice(kind, unit.x, unit.y)
    end,
  }
end

local function add_beliefs(player, ...)
  for _, belief in ipairs({ ... }) do
    player.beliefs[#player.beliefs + 1] = belief >= 0 and belief or nil
  end
end

function S.found_religion(player, religion, city, ...)
  player.religion, player.holy_city, city.religion = religion, city, religion
  S.world.religions_left = S.world.religions_left - 1
  add_beliefs(player, ...)
end

-- None of these asks whether the choice was earned, nor a religion what kinds its beliefs are.
function Network.SendFoundPantheon(_, belief)
  S.later(function()
    local me, row = S.me(), S.info.Beliefs[belief]
    if row.Pantheon and Player.CanCreatePantheon(me, true) then
      me.faith, me.beliefs = me.faith - 15, { belief }
    elseif row.Reformation and me.religion > 0 then
      add_beliefs(me, belief)
    end
  end)
end

function Network.SendFoundReligion(_, religion, name, b1, b2, b3, b4, x, y)
  S.later(function()
    S.found_religion(S.me(), religion, S.on_plot("cities", S.plot(x, y))[1], b1, b2, b3, b4)
    S.me().religion_name = name
    S.settle_choice("FOUND_RELIGION")
  end)
end

function Network.SendEnhanceReligion(_, religion, _, follower, enhancer)
  S.later(function()
    add_beliefs(founder(religion), follower, enhancer)
    S.me().enhanced = true
    S.settle_choice("ENHANCE_RELIGION")
  end)
end

function Network.SendFaithPurchase(_, kind, index)
  S.later(function() S.me().buying, S.me().buying_index = kind, index end)
end
