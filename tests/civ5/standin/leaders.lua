-- Wars between teams.
local S = ...
local Team = S.Team

function Team:IsForcePeace(team) return (self.treaties or {})[team] or false end
function Team:IsDefensivePact(team) return (self.pacts or {})[team] or false end
function Team:GetNumTurnsLockedIntoWar(team) return (self.locked or {})[team] or 0 end
function Team:CanChangeWarPeace(team) return team ~= self.id and not S.world.fixed_wars end

function Team:CanDeclareWar(team)
  return Team.IsHasMet(self, team) and not self.wars[team] and not Team.IsForcePeace(self, team)
    and Team.CanChangeWarPeace(self, team)
end

-- It asks nobody, so it can break a treaty or force a peace.
function S.Network.SendChangeWar(team, at_war)
  S.later(function()
    S.set_war(S.ME, team, at_war)
    for _, id in ipairs(at_war and S.world.order or {}) do
      local bound = Team.IsDefensivePact(S.world.teams[team], id) or S.world.players[id].ally == team
      if bound and id ~= S.ME then
        S.meet(S.ME, id)
        S.set_war(S.ME, id, true)
      end
    end
  end)
end
