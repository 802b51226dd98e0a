"""Checks a set-up, and prints a report that is fit for a bug ticket."""
