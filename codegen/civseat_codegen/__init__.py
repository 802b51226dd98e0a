"""Turns a YAML spec into schemas, records, protocols, tests and reference pages."""
