"""`python -m civseat` is the `civseat` command, which the runtime itself does not import."""

from importlib.metadata import distribution

raise SystemExit(distribution("civseat").entry_points["civseat"].load()())
