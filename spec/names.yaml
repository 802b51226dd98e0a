# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
# The lists that a bridge's names() gives. A type picks one with its key names.
names:
  belief: Pantheon, founder, follower and enhancer beliefs.
  build: What a worker can build on a plot.
  item: Units, buildings, wonders, projects and processes.
  policy: Social policies, their branches and tenets.
  promotion: Promotions of units.
  religion: The religions that can be founded.
  resource: Bonus, strategic and luxury resources.
  specialist: Kinds of specialist.
  tech: Technologies.
