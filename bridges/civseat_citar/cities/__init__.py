"""The seat's cities: their screens and every order that they take."""

from civseat_citar.cities.captured import CapturedCities
from civseat_citar.cities.citizens import CityCitizens
from civseat_citar.cities.production import CityProduction
from civseat_citar.cities.purchases import CityPurchases
from civseat_citar.cities.screens import CityScreens
from civseat_citar.cities.strikes import CityStrikes


class Cities(CityScreens, CityProduction, CityPurchases, CityCitizens, CapturedCities, CityStrikes):
    pass
