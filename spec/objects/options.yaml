# yaml-language-server: $schema=../schema.json
objects:
  options:
    doc: The choices open to my civilization.
    views:
      research:
        doc: The technologies that can be researched next.
        needs: [empire/research]
        reply: {techs: list of row of empire/research}
      policies:
        doc: The policies that can be adopted now.
        needs: [empire, empire/policy]
        reply:
          culture: int
          cost: int
          policies: list of row of empire/policy
