# yaml-language-server: $schema=../codegen/civseat_codegen/schema.json
limits:
  listing_bytes: {value: 9400, doc: The most that the tool definitions take.}
  claim_idle_seconds: {value: 300, doc: A turn's claim lapses when its holder makes no call for this long.}
  wait_seconds: {value: 45, doc: A call that waits for the rivals returns after this long.}
