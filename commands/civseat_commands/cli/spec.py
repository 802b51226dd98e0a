"""The commands that work on the spec. They run even when generated/ is missing or broken."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from civseat.errors import SetupError
from civseat_commands.cli.common import Commands, command, show_examples


def register(commands: Commands) -> None:
    parser = command(commands, "generate", "write everything that is made from the spec", generate)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 on any drift")
    parser.add_argument(
        "--spec", type=Path, default=Path("spec"), metavar="DIR", help="default: spec"
    )
    parser.add_argument(
        "--out", type=Path, default=Path("generated"), metavar="DIR", help="default: generated"
    )
    show_examples(parser, "", "--check")
    parser = command(commands, "diff", "list a spec's changes; exit 1 if one breaks clients", diff)
    parser.add_argument("old", metavar="OLD", help="a spec folder or a git revision")
    parser.add_argument("new", metavar="NEW", help="likewise")
    parser.add_argument(
        "--spec", default="spec", metavar="DIR", help="the folder in a revision (default: spec)"
    )
    show_examples(parser, "HEAD spec", "main HEAD")


def generate(options: argparse.Namespace) -> int:
    from civseat_codegen import outputs
    from civseat_codegen.analysis import analyze
    from civseat_codegen.errors import SpecError

    if not options.spec.is_dir():
        raise SetupError(
            f"there is no folder {options.spec}; run this in a clone of civseat, or pass --spec"
        )
    try:
        files = outputs.render(analyze(options.spec))
        drift = (outputs.drift if options.check else outputs.write)(files, options.out)
    except (SpecError, outputs.OutputError) as error:
        print(error, file=sys.stderr)
        return 2
    for name, how in drift.items():
        done = "removed" if how == "stale" else "wrote"
        print(f"{how if options.check else done}: {(options.out / name).as_posix()}")
    if options.check and drift:
        print("run civseat generate", file=sys.stderr)
        return 1
    print(f"{len(files)} files are up to date")
    return 0


@contextmanager
def generated_package(spec: Path) -> Iterator[str]:
    """The name under which a spec's generated package can be imported for a while."""
    from civseat_codegen import outputs
    from civseat_codegen.analysis import analyze
    from civseat_codegen.errors import SpecError

    if not spec.is_dir():
        raise SetupError(f"there is no folder {spec}")
    try:
        analyzed = analyze(spec)
    except SpecError as error:
        raise SetupError(str(error)) from error
    with TemporaryDirectory(prefix="spec_") as folder:
        outputs.write(outputs.render(analyzed), Path(folder))
        # Under a name of its own, since the installed package may have the same one.
        package = Path(folder, f"{analyzed.name}_generated").rename(Path(folder, Path(folder).name))
        sys.path.append(folder)
        try:
            yield package.name
        finally:
            sys.path.remove(folder)


def diff(options: argparse.Namespace) -> int:
    from civseat_codegen.diff import RevisionError, compare, markdown, read
    from civseat_codegen.errors import SpecError

    try:
        changes = compare(read(options.old, options.spec), read(options.new, options.spec))
    except RevisionError as error:
        raise SetupError(str(error)) from error
    except SpecError as error:
        print(error, file=sys.stderr)
        return 2
    print(markdown(changes))
    return int(any(change.rule.breaks for change in changes))
