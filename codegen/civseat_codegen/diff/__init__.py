"""What changed between two specs, as a client would see it."""

from civseat_codegen.diff.changes import Change, markdown
from civseat_codegen.diff.revisions import RevisionError, read
from civseat_codegen.diff.rules import Rule
from civseat_codegen.diff.surface import compare

__all__ = ["Change", "RevisionError", "Rule", "compare", "markdown", "read"]
