"""Serves any generated surface: reads input, dispatches, refuses and pages."""
