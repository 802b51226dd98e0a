"""The seat's cities: their screens and every order that they take."""
