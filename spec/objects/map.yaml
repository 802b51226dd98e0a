# yaml-language-server: $schema=../../codegen/civseat_codegen/schema.json
objects:
  map:
    doc: The known world.
    views:
      window:
        attention: deliberate_scan
        doc: >-
          The revealed plots around a plot, by default the capital or else the first unit, nearest
          first. With detail full, their yields too.
        needs: [geometry, area]
        args: {x: optional X, y: optional Y, radius: {type: Radius, default: 3}, detail: optional Detail}
        reply:
          x: X
          y: Y
          layout: {type: text, doc: How plots neighbour each other.}
          plots: list of Plot
        tries:
          - {each: {site: map/index.cities}, args: {x: site.x, y: site.y}, outcome: done}
          - {with: {x: 999, y: 999}, outcome: off_map}
      grid:
        attention: survey
        doc: >-
          The known world as text, a row of plots a line. With x and y, or radius, only the plots
          that near (8 by default) to that plot or to the capital.
        needs: [geometry, atlas, sight, units]
        args: {x: optional X, y: optional Y, radius: optional Radius}
        reply:
          layout: {type: text, doc: How plots neighbour each other.}
          legend: {type: text, doc: "How to read a row, and the signs that the rows use."}
          rows: list of GridRow
      index:
        attention: survey
        doc: >-
          Known cities, camps, ruins, natural wonders and resources, as last seen. Each list starts
          with the nearest to x and y, by default the capital. With resource, only that.
        needs: [geometry, atlas]
        args: {kind: optional SiteKind, resource: optional SoughtResource, x: optional X, y: optional Y}
        example: {resource: Iron}
        reply:
          cities: optional list of Site
          camps: optional list of Site
          ruins: optional list of Site
          natural_wonders: optional list of Site
          resources: optional list of Site
      frontier:
        attention: survey
        doc: >-
          Passable plots that border the unexplored, a few plots apart, from the nearest to x and y
          (by default the capital). Distances are as the crow flies.
        needs: [geometry, atlas]
        args: {x: optional X, y: optional Y, limit: {type: Count, default: 10}}
        reply:
          explored: {type: Percent, doc: Percent of the map.}
          edges: list of Edge

types:
  SiteKind:
    doc: What the map's index lists.
    enum: [cities, camps, ruins, natural_wonders, resources]
  SoughtResource: {doc: A resource to find on the map., type: text, names: resource, prefixes: [RESOURCE]}
  GridRow:
    doc: A row of plots, from its first revealed one to its last.
    strip: {field: text, cell: 6}
    fields:
      y: Y
      x: {type: X, doc: The column of the first cell.}
      text:
        type: text
        doc: >-
          Cells of 6 characters: the last two digits of the plot's column, three signs and a space.
          The cell at character 6n is the plot at column x + n. A blank cell
          is a plot that is not shown. A row never wraps, and trailing blanks are cut.
  Site:
    doc: Something worth finding on the map, as last seen.
    fields:
      name: {type: optional text, doc: Left out for a camp or ruins.}
      x: X
      y: Y
      distance: {type: optional Natural, doc: In plots. The view fills it in.}
      owner: {type: optional text, doc: Only for another's.}
      mine: flag
      pop: optional Positive
      amount: {type: optional Natural, doc: Of a strategic resource.}
      improved: {type: flag, doc: The resource has its improvement or a city on it.}
  Edge:
    doc: A revealed plot beside unrevealed ones.
    fields:
      x: X
      y: Y
      distance: Natural
      direction: {type: optional text, doc: A point of the compass. Left out at distance 0.}
      unrevealed: {type: Natural, doc: How many of the plots within 2 are.}
      water: flag
  Look:
    doc: What a plot looks like from afar. Many plots share one.
    fields:
      terrain: {type: text, doc: "Mountain for a mountain, and the terrain beneath a natural wonder."}
      features: {type: optional list of text, doc: Hill is one.}
      river: flag
      water: flag
      impassable: flag
      mine: flag
      foreign: {type: flag, doc: In another's borders.}
      owner: {type: optional text, doc: Whose borders it is in.}
  SeenUnit:
    doc: A unit in sight.
    fields:
      type: text
      id: {type: optional int, doc: Only for my own.}
      owner: {type: optional text, doc: Only for another's.}
      hp: {type: optional HitPoints, doc: Left out at full health.}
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
      amount: {type: optional Natural, doc: Of a strategic resource.}
      improvement: optional text
      route: optional text
      pillaged: flag
      owner: optional text
      city: optional text
      pop: optional Positive
      yields:
        type: optional Yields
        doc: With detail full. In fog, only what the terrain, features and resource give.
      units: optional list of SeenUnit
      fog: {type: flag, doc: Not in sight now.}

facts:
  geometry:
    doc: The map's shape. In both games, odd rows are shifted half a plot east.
    reply: {width: int, height: int, wraps: flag, y_grows_north: flag}
  area:
    doc: The revealed plots around a plot, nearest first.
    args: {x: optional X, y: optional Y, radius: Radius, detail: optional Detail}
    reply: {x: X, y: Y, plots: list of Plot}
  atlas:
    doc: The whole known world, as last seen.
    reply:
      home: {type: Spot, doc: "The capital, or else the first unit."}
      looks: list of Look
      plots:
        type: list of int
        doc: For the plot at y * width + x, its place in looks, counted from 1. 0 if unrevealed.
      cities: list of Site
      camps: list of Site
      ruins: list of Site
      natural_wonders: list of Site
      resources: list of Site
