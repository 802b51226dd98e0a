"""The retail game's config.ini: where it is, and what it must say."""

import re
from pathlib import Path

from platformdirs import user_documents_path

from civseat.bridge import Findings

FOLDER = "Sid Meier's Civilization 5"
WANTED = {
    "config.ini": {"EnableTuner": "1", "LoggingEnabled": "1"},
    "UserSettings.ini": {"SinglePlayerAutoEndTurnEnabled": "0"},
}


def usual_places() -> list[Path]:
    home = Path.home()
    app_store = "Library/Containers/com.aspyr.civ5campaign/Data/Library/Application Support"
    proton = "steamapps/compatdata/8930/pfx/drive_c/users/steamuser/Documents/My Games"
    folders = [
        user_documents_path() / "My Games" / FOLDER,
        home / "Library/Application Support" / FOLDER,
        home / "Documents/Aspyr" / FOLDER,
        home / app_store / "Civilization V Campaign Edition",
        home / ".local/share/Aspyr" / FOLDER,
        home / ".steam/steam" / proton / FOLDER,
    ]
    return [folder / "config.ini" for folder in folders]


def check(report: Findings, given: Path | None) -> None:
    if given:
        given = given / "config.ini" if given.is_dir() else given
    found = [path for path in ([given] if given else usual_places()) if path.is_file()]
    if not found:
        where = f"at {given}" if given else "in the usual places; name it with --config"
        tell = report.fail if given else report.note  # the game may run on another machine
        tell(f"no config.ini {where}. It needs EnableTuner = 1 and LoggingEnabled = 1")
    for config in found:
        _check_file(report, config, WANTED["config.ini"])
        if (user := config.with_name("UserSettings.ini")).is_file():
            _check_file(report, user, WANTED[user.name])


def _check_file(report: Findings, path: Path, wanted: dict[str, str]) -> None:
    text = path.read_text("utf-8-sig", errors="replace")
    for name, value in wanted.items():
        found = re.findall(rf"(?im)^[ \t]*{name}[ \t]*=[ \t]*(\w*)", text)
        if found[-1:] == [value]:
            report.ok(f"{name} = {value} in {path}")
        else:
            report.fail(f"quit the game, set {name} = {value} in {path}, and start it again")
