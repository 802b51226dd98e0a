-- Choices wait everywhere: a religion, an ideology, a proposal, a promotion and several questions.
local me, minor = S.me(), S.world.players[S.MINOR]
S.add_unit(S.ME, "UNIT_PROPHET", 9, 2)
S.open_choice("CHOOSE_IDEOLOGY")
S.world.league.proposals = 2
me.units[1].promotion_ready = true
me.free_techs, me.free_people = 1, 1
me.cities[2].founder, me.cities[2].occupied = S.ENEMY, true
minor.ally, minor.pledges[S.ME] = S.RIVAL, 1
S.reveal(11, 8)
S.place_spy(0, "RIGGING_ELECTION", minor.cities[1])
S.world.players[S.RIVAL].afraid = true
