# yaml-language-server: $schema=../schema.json
objects:
  city:
    doc: One of my cities.
    views:
      screen:
        doc: The city screen.
        args: {id: CityId}
        reply: CityScreen
        example: {id: 20}
      production:
        doc: What the city can build and buy.
        needs: [city/produce, city/purchase]
        args: {id: CityId}
        reply:
          produce: list of row of city/produce
          purchase: optional list of row of city/purchase
        example: {id: 20}

types:
  CityScreen:
    doc: A city in full.
    extends: City
    fields:
      hp: int
      strength: number
      queue: optional list of text
      buildings: optional list of text
      worked: optional list of Spot
  CityOptions:
    doc: A city and what it can build.
    fields:
      name: text
      items: list of offer of city/produce
