-- The fate of a captured city.
local Seat = ...

local Cities = Seat.cities

local CAPTURED = "BUTTONPOPUP_CITY_CAPTURED"
local TASKS = {
  puppet = "TASK_CREATE_PUPPET", annex = "TASK_ANNEX_PUPPET", raze = "TASK_RAZE", stop_razing = "TASK_UNRAZE",
}

local function capture_of(id)
  for popup in Seat.each(Seat.popups(CAPTURED)) do
    if popup.Data1 == id then
      return popup
    end
  end
end

-- A city starts to count here once its fate is chosen: the only sign that it was annexed on capture.
local function burden()
  local me = Seat.me()
  return me:GetUnhappinessFromCityCount(nil, nil) + me:GetUnhappinessFromCapturedCityCount(nil, nil)
end

local status = {}
Seat.verbs.city_status = status

function status.offers(args)
  Seat.own_city(args.id)
  local fates = Seat.map({ "puppet", "annex", "raze", "stop_razing", "liberate" }, function(fate)
    return { status = fate }
  end)
  return Seat.map(Seat.legal("city_status", args.id, fates), function(offer)
    offer.returns_to = offer.status == "liberate" and status.check(offer).owner or nil
    return offer
  end)
end

function status.check(order)
  local city, fate, popup = Seat.own_city(order.id), order.status, capture_of(order.id)
  local function need(condition, rule)
    Seat.require(condition, Seat.city_name(city) .. " " .. rule, "status")
  end
  need(
    city:IsRazing() == (fate == "stop_razing"), city:IsRazing() and "is being razed" or "is not being razed"
  )
  if fate == "annex" then
    need(popup or city:IsPuppet(), "is not a puppet")
    need(not Seat.me():MayNotAnnex(), "cannot be annexed: your civilization never annexes")
  elseif fate == "puppet" then
    need(popup, "can be made a puppet only on capture")
  elseif fate == "liberate" then
    need(popup and popup.Data5 >= 0, "can be liberated only on capture, if a third party founded it")
    return { owner = Seat.player_name(Players[popup.Data5]), to = popup.Data5 }
  elseif fate == "raze" then
    need(Seat.me():CanRaze(city, false), "cannot be razed: cities you founded, capitals and holy cities stay")
    need(popup or not city:IsPuppet(), "is a puppet; annex it first")
  end
  return { owner = Seat.player_name(Seat.me()), burden = popup and fate == "annex" and burden() or nil }
end

function status.send(order, memo)
  local popup = capture_of(order.id)
  if memo.to then
    Network.SendLiberateMinor(memo.to, order.id)
  else
    Cities.task(order.id, TASKS[order.status])
  end
  if popup then
    Seat.close_popup(popup)
  end
end

function status.confirm(order, memo)
  local city = Seat.find_city(order.id)
  local reached = city and {
    puppet = city:IsPuppet(), annex = not city:IsPuppet() and burden() ~= memo.burden,
    raze = city:IsRazing(), stop_razing = not city:IsRazing(),
  } or { liberate = true, raze = true }
  if reached[order.status] then
    local condition = city and Seat.city_row(city).status
    return { owner = memo.owner, status = condition, happiness = Seat.me():GetExcessHappiness() }
  end
end

Seat.askers.captured_city = {
  ask = function()
    return Seat.map(Seat.popups(CAPTURED), function(popup)
      local city = Seat.find_city(popup.Data1)
      return city and {
        key = tostring(popup.Data1), city = popup.Data1, x = city:GetX(), y = city:GetY(),
        text = "You have taken " .. Seat.city_name(city) .. ". What becomes of it?",
        choices = Seat.map(status.offers({ id = popup.Data1 }), function(offer)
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
