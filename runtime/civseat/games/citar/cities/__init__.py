"""The seat's cities: their screens and every order that they take."""

from civseat.games.citar.cities.captured import CapturedCities
from civseat.games.citar.cities.citizens import CityCitizens
from civseat.games.citar.cities.production import CityProduction
from civseat.games.citar.cities.purchases import CityPurchases
from civseat.games.citar.cities.screens import CityScreens
from civseat.games.citar.cities.strikes import CityStrikes


class Cities(CityScreens, CityProduction, CityPurchases, CityCitizens, CapturedCities, CityStrikes):
    pass
