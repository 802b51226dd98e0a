-- I have a religion, an ideology that my people dislike and an ally, and the congress is sitting.
local me, minor = S.me(), S.world.players[S.MINOR]
S.found_religion(me, S.ids.RELIGION_ISLAM, me.cities[2],
  S.ids.BELIEF_STONE_CIRCLES, S.ids.BELIEF_PILGRIMAGE, S.ids.BELIEF_CATHEDRALS)
S.add_unit(S.ME, "UNIT_PROPHET", 9, 2)
me.policies[S.ids.POLICY_REFORMATION] = true
me.branches[S.ids.POLICY_BRANCH_FREEDOM], me.ideology = "open", S.ids.POLICY_BRANCH_FREEDOM
me.unrest, me.preferred = 5, S.ids.POLICY_BRANCH_ORDER
S.open_session()
minor.ally, minor.favor, minor.afraid = S.ME, 70, true
S.plot(12, 8).resource = S.ids.RESOURCE_IRON
S.add_unit(S.ME, "UNIT_SCOUT", 12, 7)
for _, tie in ipairs({ "friend", "embassy" }) do
  S.set_tie(S.ME, tie, S.RIVAL, true)
  S.set_tie(S.RIVAL, tie, S.ME, true)
end
