"""The reads that are derived from a bridge's facts.

Each is a function with the name that the spec gives it, in any module of this package.
"""
