-- The quick save, loading it, and the pause behind the load screen.
local S = ...
local Game, UI = S.Game, S.UI

function UI.QuickSave()
  S.quick_save = S.save()
end

-- Lua states exist while the game still loads. It is ready after this many frames.
function S.load(saved, frames)
  local stuck = S.leader_up()
  S.restore(saved)
  S.blank_interface(S.world)
  S.world.loading, S.world.leader_stuck = frames, stuck or nil
  S.wipe()
  S.show("LoadScreen", true)
end

table.insert(S.on_frame, function()
  local world = S.world
  if world.loading then
    world.loading = world.loading > 1 and world.loading - 1 or nil
    return world.loading or S.Events.SequenceGameInitComplete()
  end
end)

function Game.IsPaused() return S.world.paused or false end
function Game.SetPausePlayer(player) S.world.paused = player ~= -1 or nil end

table.insert(S.on_wipe, function()
  S.Events.LoadScreenClose.Add(function() S.show("LoadScreen", false) end)
end)

S.screen("LoadScreen", function(globals)
  globals.Controls = { ActivateButton = S.control(function() return not S.world.loading and "Go" or nil end) }
  S.Events.SequenceGameInitComplete.Add(function() Game.SetPausePlayer(S.ME) end)
  function globals.OnActivateButtonClicked()
    S.Events.LoadScreenClose()
    Game.SetPausePlayer(-1)
  end
end)
