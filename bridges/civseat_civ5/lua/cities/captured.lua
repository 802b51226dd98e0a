-- The fate of a captured city.
local Bridge = ...

local Cities = Bridge.cities

local CAPTURED = "BUTTONPOPUP_CITY_CAPTURED"
local TASKS = {
  puppet = "TASK_CREATE_PUPPET", annex = "TASK_ANNEX_PUPPET", raze = "TASK_RAZE", stop_razing = "TASK_UNRAZE",
}

local function capture_of(id)
  for popup in Bridge.each(Bridge.popups(CAPTURED)) do
    if popup.Data1 == id then
      return popup
    end
  end
end

-- A city starts to count here once its fate is chosen: the only sign that it was annexed on capture.
local function burden()
  local me = Bridge.me()
  return me:GetUnhappinessFromCityCount(nil, nil) + me:GetUnhappinessFromCapturedCityCount(nil, nil)
end

local status = {}
Bridge.verbs.city_status = status

function status.offers(args)
  Bridge.own_city(args.id)
  local fates = Bridge.map({ "puppet", "annex", "raze", "stop_razing", "liberate" }, function(fate)
    return { status = fate }
  end)
  return Bridge.map(Bridge.legal("city_status", args.id, fates), function(offer)
    offer.returns_to = offer.status == "liberate" and status.check(offer).owner or nil
    return offer
  end)
end

function status.check(order)
  local city, fate, popup = Bridge.own_city(order.id), order.status, capture_of(order.id)
  local name, reasons = Bridge.city_name(city), Bridge.reasons
  local function need(condition, reason)
    Bridge.require(condition, reason, "status")
  end
  local razing = city:IsRazing() and reasons.razing or reasons.not_razing
  need(city:IsRazing() == (fate == "stop_razing"), razing(name))
  if fate == "annex" then
    need(popup or city:IsPuppet(), reasons.not_puppet(name))
    need(not Bridge.me():MayNotAnnex(), name .. " cannot be annexed: your civilization never annexes")
  elseif fate == "puppet" then
    need(popup, name .. " can be made a puppet only on capture")
  elseif fate == "liberate" then
    need(popup and popup.Data5 >= 0, name .. " is liberated only on capture, if a third party founded it")
    return { owner = Bridge.player_name(Players[popup.Data5]), to = popup.Data5 }
  elseif fate == "raze" then
    need(Bridge.me():CanRaze(city, false), reasons.cannot_raze(name))
    need(popup or not city:IsPuppet(), name .. " is a puppet; annex it first")
  end
  return { owner = Bridge.player_name(Bridge.me()), burden = popup and fate == "annex" and burden() or nil }
end

function status.send(order, memo)
  local popup = capture_of(order.id)
  if memo.to then
    Network.SendLiberateMinor(memo.to, order.id)
  else
    Cities.task(order.id, TASKS[order.status])
  end
  if popup then
    Bridge.close_popup(popup)
  end
end

function status.confirm(order, memo)
  local city = Bridge.find_city(order.id)
  local reached = city and {
    puppet = city:IsPuppet(), annex = not city:IsPuppet() and burden() ~= memo.burden,
    raze = city:IsRazing(), stop_razing = not city:IsRazing(),
  } or { liberate = true, raze = true }
  if reached[order.status] then
    local condition = city and Bridge.city_row(city).status
    return { owner = memo.owner, status = condition, happiness = Bridge.me():GetExcessHappiness() }
  end
end

Bridge.popup_questions.captured_city = {
  ask = function()
    return Bridge.map(Bridge.popups(CAPTURED), function(popup)
      local city = Bridge.find_city(popup.Data1)
      return city and {
        key = tostring(popup.Data1), city = popup.Data1, x = city:GetX(), y = city:GetY(),
        text = "You have taken " .. Bridge.city_name(city) .. ". What becomes of it? Annexing costs "
          .. Bridge.me():GetUnhappinessForecast(city, nil) - Bridge.me():GetUnhappinessForecast(nil, city)
          .. " more happiness than a puppet",
        choices = Bridge.map(status.offers({ id = popup.Data1 }), function(offer)
          return offer.status
        end),
      }
    end)
  end,

  check = function(question, choice)
    local order = { id = question.city, status = choice }
    return { order = order, memo = status.check(order) }
  end,

  send = function(_, _, own)
    status.send(own.order, own.memo)
  end,

  confirm = function(_, own)
    return status.confirm(own.order, own.memo) and {}
  end,
}
