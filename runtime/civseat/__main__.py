from civseat.cli import main

raise SystemExit(main())
