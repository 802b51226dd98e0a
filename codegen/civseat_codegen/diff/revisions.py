"""Reads a spec from a folder or from a git revision, leaving the work tree alone."""

import os
import subprocess
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from civseat_codegen.analysis import analyze
from civseat_codegen.errors import Place, SpecError
from civseat_codegen.model import Spec


class RevisionError(Exception):
    """There is no spec to read under that name."""


def read(source: str, folder: str) -> Spec:
    """The spec in the folder `source`, or else the one in that revision's `folder`."""
    # No lints: an old spec must stay comparable when a new lint would fail it.
    if source and Path(source).is_dir():
        return analyze(Path(source), lint=False)
    root = _resolve(source, f"'{source}' is neither a folder nor a git revision")
    folder = folder.replace(os.sep, "/").rstrip("/")
    missing = f"revision '{source}' has no folder '{folder}'"
    tree = _resolve(_git("rev-parse", "--verify", f"{root}:{folder}", failure=missing), missing)
    with TemporaryDirectory() as temporary:
        copy = Path(temporary)
        _export(tree, copy)
        try:
            return analyze(copy, lint=False)
        except SpecError as error:
            ours, theirs = copy.as_posix(), f"{source}:{folder}"
            raise SpecError(
                (Place(place.file.replace(ours, theirs), place.line), text.replace(ours, theirs))
                for place, text in error.problems
            ) from error


def _resolve(name: str, failure: str) -> str:
    return _git("rev-parse", "--verify", "--end-of-options", f"{name}^{{tree}}", failure=failure)


def _export(tree: str, folder: Path) -> None:
    """Write a tree's files to a folder. git archive would skip or rewrite some by attribute."""
    failure = f"git cannot read the tree {tree}"
    listing = _git("ls-tree", "-r", "-z", "--full-tree", tree, failure=failure)
    entries = (entry.partition("\t") for entry in listing.split("\0") if entry)
    blobs = {name: head.split()[2] for head, _, name in entries if head.split()[1] == "blob"}
    wanted = "".join(f"{blob}\n" for blob in blobs.values())
    stream = BytesIO(_run(("cat-file", "--batch"), failure, wanted.encode()))
    for name in blobs:
        size, path = stream.readline().split()[-1], folder / name
        if not size.isdigit() or not path.resolve().is_relative_to(folder.resolve()):
            raise RevisionError(failure)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(stream.read(int(size)))
        stream.readline()


def _git(*arguments: str, failure: str) -> str:
    return os.fsdecode(_run(arguments, failure)).strip()


def _run(arguments: tuple[str, ...], failure: str, given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(["git", *arguments], input=given, capture_output=True, check=False)
    except OSError as error:
        raise RevisionError(f"{failure}: git cannot be run ({error.strerror})") from error
    if done.returncode:
        raise RevisionError(failure)
    return done.stdout
