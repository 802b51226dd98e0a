# yaml-language-server: $schema=../schema.json
objects:
  map:
    doc: The known world.
    views:
      window:
        doc: The revealed plots around a plot, by default the capital or else the first unit.
        needs: [geometry, area]
        args: {x: optional X, y: optional Y, radius: {type: Radius, default: 3}}
        reply:
          x: X
          y: Y
          layout: {type: text, doc: How plots neighbour each other.}
          plots: list of Plot

types:
  SeenUnit:
    doc: A unit in sight.
    fields:
      type: text
      id: {type: optional int, doc: Only for my own.}
      owner: {type: optional text, doc: Only for another's.}
      hp: {type: optional int, doc: Left out at full health.}
      hostile: flag
  Plot:
    doc: A revealed plot, as last seen.
    fields:
      x: X
      y: Y
      terrain: text
      features: optional list of text
      river: flag
      resource: optional text
      improvement: optional text
      route: optional text
      pillaged: flag
      owner: optional text
      city: optional text
      units: optional list of SeenUnit
      fog: {type: flag, doc: Not in sight now.}

facts:
  geometry:
    doc: The map's shape. In both games, odd rows are shifted half a plot east.
    reply: {width: int, height: int, wraps: flag, y_grows_north: flag}
  area:
    doc: The revealed plots around a plot, nearest first.
    args: {x: optional X, y: optional Y, radius: Radius}
    reply: {x: X, y: Y, plots: list of Plot}
