"""The database, text and screens of the installed game that CIV5_ASSETS names."""

import os
import re
import sqlite3
from functools import cache, cached_property
from pathlib import Path
from xml.etree import ElementTree

EXPANSION = "dlc/expansion2/"
OTHER_PACKAGES = re.compile(r"dlc/(shared|dlc_\d+|dlc_deluxe|expansion)/[^/]+\.civ5pkg")
INSERTS = {"Row": "INSERT OR IGNORE", "InsertOrAbort": "INSERT OR IGNORE", "Replace": "REPLACE"}
LEADERS_AND_LOAD = ("LeaderHeadRoot", "DiscussionDialog", "DiploTrade", "LoadScreen")
TEXT = "Language_en_US"


@cache
def installed():
    """None without CIV5_ASSETS."""
    folder = os.environ.get("CIV5_ASSETS")
    return GameFiles(Path(folder)) if folder else None


def _name(path):
    return path.rpartition("/")[2]


def _fields(element):
    written = element.attrib | {child.tag: child.text or "" for child in element}
    flags = {"true": 1, "false": 0}
    return {key: flags.get(value.strip().lower(), value.strip()) for key, value in written.items()}


def _equal(fields, joint):
    return joint.join(f'"{name}" = ?' for name in fields) or "1"


class GameFiles:
    def __init__(self, folder):
        # Each system nests Assets differently, and Linux spells every name in lower case.
        found = {path.as_posix().lower(): path for path in folder.absolute().rglob("*.*")}
        package = EXPANSION + "expansion2.civ5pkg"
        roots = [path.removesuffix(package) for path in found if path.endswith(package)]
        if not roots:
            raise ValueError(f"CIV5_ASSETS: there is no Brave New World under {folder}")
        self.files = {path.removeprefix(roots[0]): found[path] for path in sorted(found)}

    def overlaid(self, *folders):
        """Files by name. One in a later folder replaces one of the same name."""
        return {
            _name(path): file
            for folder in folders
            for path, file in self.files.items()
            if path.startswith(folder) and ("text/" not in path or "text/en_us/" in path)
        }

    def _data_files(self):
        """The base game's as the expansion replaces them, the small packages', and then its own."""
        packages = [*filter(OTHER_PACKAGES.fullmatch, self.files), EXPANSION + "expansion2.civ5pkg"]
        added = {}
        for package in packages:
            folder = package.rpartition("/")[0] + "/"
            own = self.overlaid(folder, EXPANSION + folder)
            for entry in ElementTree.parse(self.files[package]).iter():
                if entry.tag in ("GameData", "TextData") and entry.text.lower() in own:
                    added[folder + entry.text.lower()] = own[entry.text.lower()]
        base = self.overlaid("gameplay/xml/", EXPANSION + "gameplay/xml/")
        late = set(added.values())
        return [
            *(f for f in base.values() if f not in late and f.suffix == ".xml"),
            *added.values(),
        ]

    @cached_property
    def database(self):
        db = sqlite3.connect(":memory:", check_same_thread=False)
        db.execute(f"CREATE TABLE {TEXT} (Tag PRIMARY KEY, Text, Gender, Plurality)")
        roots = [ElementTree.parse(file).getroot() for file in self._data_files()]
        for table in (table for root in roots for table in root.findall("Table")):
            columns = ", ".join(map(_column, table.findall("Column")))
            db.execute(f'CREATE TABLE IF NOT EXISTS "{table.get("name")}" ({columns})')
        known = {name.lower() for name in _table_names(db)}
        for table in (table for root in roots for table in root if table.tag.lower() in known):
            for change in table:
                _apply(db, table.tag, change)
        return db

    @cached_property
    def tables(self):
        """By name: its columns, and its rows as the game's Lua sees them."""
        tables = {}
        for name in set(_table_names(self.database)) - {TEXT}:
            kinds = dict(
                self.database.execute("SELECT name, type FROM pragma_table_info(?)", [name])
            )
            rows = [
                {
                    column: bool(value) if kind.lower() == "boolean" else value
                    for (column, kind), value in zip(kinds.items(), row, strict=True)
                    if value is not None
                }
                for row in self.database.execute(f'SELECT * FROM "{name}" ORDER BY rowid')
            ]
            tables[name] = {"columns": list(kinds), "rows": rows}
        return tables

    @cached_property
    def texts(self):
        return {
            tag: str(text) for tag, text in self.database.execute(f"SELECT Tag, Text FROM {TEXT}")
        }

    def text(self, key, *values):
        """What Locale.ConvertTextKey gives, but with the first form of a word that has several."""

        def filled(blank):
            number = re.match(r"@?(\d+)", blank[1])
            if not number:
                return self.text(blank[1].lstrip("@"))
            form = re.search(r"other\?([^;]*)", blank[1])
            given = values[int(number[1]) - 1 : int(number[1])]
            return form[1] if form else self.text(str(given[0])) if given else ""

        return re.sub(r"\{([^{}]*)\}", filled, self.texts.get(key, key).partition("|")[0])

    @cached_property
    def _interface(self):
        return self.overlaid("gameplay/lua/", "ui/", "dlc/shared/ui/", EXPANSION + "ui/")

    @cached_property
    def scripts(self):
        """Every script of the interface, by its name in lower case."""
        return {
            name.removesuffix(".lua"): file.read_bytes().removeprefix(b"\xef\xbb\xbf")
            for name, file in self._interface.items()
            if name.endswith(".lua")
        }

    @cached_property
    def generic_popups(self):
        """The scripts that GenericPopup includes."""
        files = self.overlaid("ui/ingame/popupsgeneric/", EXPANSION + "ui/ingame/popupsgeneric/")
        return [name.removesuffix(".lua") for name in files]

    @cached_property
    def screens(self):
        """The leader, load and popup screens, each with whether its controls are hidden."""
        screens, names = {}, [*LEADERS_AND_LOAD, "InGame"]
        for name in names:  # grows as the layouts name their children
            layout = self._interface.get(f"{name.lower()}.xml")
            text = layout.read_bytes().decode("latin-1") if layout else ""
            tags = [
                (tag, dict(re.findall(r'(\w+)\s*=\s*"([^"]*)"', rest)))
                for tag, rest in re.findall(r"<(\w+)([^>]*)>", re.sub(r"(?s)<!--.*?-->", "", text))
            ]
            children = (_name(fields["FileName"]) for tag, fields in tags if tag == "LuaContext")
            names += [child for child in children if child not in names]
            script = self.scripts.get(name.lower(), b"")
            if name in LEADERS_AND_LOAD or (b"GameMessagePopup.Add" in script and name != "InGame"):
                screens[name] = {
                    fields["ID"]: fields.get("Hidden", "").lower() in ("1", "true")
                    for _, fields in tags
                    if "ID" in fields
                }
        return screens


def _table_names(db):
    return [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]


def _column(column):
    """Without its key, since the game numbers the rows anew once all are in."""
    kind, default = column.get("type", ""), column.get("default", "NULL")
    default = {"true": "1", "false": "0"}.get(default.lower(), default).strip("'")
    value = default if default.upper() == "NULL" else f"'{default}'"
    unique = (
        "true" in (column.get("unique"), column.get("primarykey")) and column.get("name") != "ID"
    )
    return f'"{column.get("name")}" {kind} {"UNIQUE" * unique} DEFAULT {value}'


def _apply(db, table, change):
    if change.tag in INSERTS:
        fields = _fields(change)
        verb = "REPLACE" if table.lower() == TEXT.lower() else INSERTS[change.tag]
        names, marks = ", ".join(f'"{name}"' for name in fields), ", ".join("?" * len(fields))
        if fields:
            db.execute(f'{verb} INTO "{table}" ({names}) VALUES ({marks})', [*fields.values()])
    elif change.tag == "Delete":
        where = _fields(change)
        db.execute(f'DELETE FROM "{table}" WHERE {_equal(where, " AND ")}', [*where.values()])
    elif change.tag == "Update":
        new, where = (
            {key: value for part in change.findall(tag) for key, value in _fields(part).items()}
            for tag in ("Set", "Where")
        )
        sql = f'UPDATE "{table}" SET {_equal(new, ", ")} WHERE {_equal(where, " AND ")}'
        db.execute(sql, [*new.values(), *where.values()])
