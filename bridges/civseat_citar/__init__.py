"""The bridge to citar, the embedded engine.

Each fact and verb is a function with the name that the spec gives it, in any module of this
package. Its first argument is a Viewpoint.
"""
