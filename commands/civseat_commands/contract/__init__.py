"""Tests any server against the spec, as a black box."""
