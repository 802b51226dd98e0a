from collections import Counter

import pytest

from civseat.seat.views import SeatViews
from civseat_citar.bridge import CitarBridge


@pytest.mark.parametrize("whole", [CitarBridge, SeatViews])
def test_no_part_hides_a_method_of_another(whole):
    parts = [part for part in whole.__mro__ if part.__module__.startswith("civseat")]
    names = Counter(name for part in parts for name in vars(part) if not name.startswith("__"))
    assert [name for name, count in names.items() if count > 1 and name != "_abc_impl"] == []
