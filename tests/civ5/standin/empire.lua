-- The empire's accounts, and what the overview screens read.
local S = ...
local Player = S.Player

-- Defines getters of a figure that is the same for all until a test sets object.figures.METHOD.
function S.figures(class, figures)
  for method, usual in pairs(figures) do
    class[method] = function(self)
      return (self.figures or {})[method] or usual
    end
  end
end

S.figures(Player, {
  CalculateGoldRateTimes100 = 750, GetScienceTimes100 = 1200, GetTotalJONSCulturePerTurn = 5,
  GetTotalFaithPerTurn = 3, GetExcessHappiness = 4,
})
