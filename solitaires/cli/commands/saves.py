import sys
from glob import glob

import click
import msgspec

from solitaires.cli.flags import json_flag
from solitaires.cli.output import print_json, print_report
from solitaires.core.errors import InputError
from solitaires.core.text import printable, quoted, source_name, user_path
from solitaires.play.stored import edits, library
from solitaires.play.stored.library import SavedGame, Shelf, read_shelf
from solitaires.play.stored.saves import read_save
from solitaires.present.library import entry_json, library_report

_FIRST_PAGE = 30


@click.group(invoke_without_command=True)
@click.option("--filter", "wanted", default="", metavar="WORDS", help="Only games with each word.")
@click.option("--deleted", is_flag=True, help="List the deleted games instead.")
@click.option("--all", "everything", is_flag=True, help=f"Go on past the first {_FIRST_PAGE}.")
@json_flag
@click.pass_context
def command(
    ctx: click.Context, wanted: str, deleted: bool, everything: bool, as_json: bool
) -> None:
    """List the saved games, or name, share and delete them.

    Your unfinished, starred and won games come first, and the examples last.
    SAVE is a game's id or its name.

    \b
    Examples:
      solitaires saves --filter "klondike won"
      solitaires saves name 3f9a1c "Down to the last card"
      solitaires saves export 3f9a1c last-card.json
      solitaires saves import last-card.json
    """
    if ctx.invoked_subcommand:
        return
    found = read_shelf("deleted") if deleted else read_shelf("own") + read_shelf("notable")
    entries = library.in_order([entry for entry in found if entry.matches(wanted)])
    if as_json:
        for entry in entries:
            print_json(entry_json(entry))
    else:
        title = "Deleted games" if deleted else "Saved games"
        print_report(library_report(title, entries, None if everything else _FIRST_PAGE))


def _entry(name: str, *shelves: Shelf) -> SavedGame:
    if entry := library.find_entry(name, *shelves or ("own", "notable")):
        return entry
    kind, flag = ("deleted", " --deleted") if shelves else ("saved", "")
    raise InputError(f"{quoted(name, 80)} is no {kind} game; `solitaires saves{flag}` lists them")


def _tell(entry: SavedGame, words: str, as_json: bool) -> None:
    if as_json:
        print_json(entry_json(entry))
    else:
        click.echo(printable(f"{entry.short_id}: {words}"))


@command.command("name")
@click.argument("save")
@click.argument("text")
@json_flag
def name_game(save: str, text: str, as_json: bool) -> None:
    """Name a game; empty TEXT clears its name."""
    _tell(edits.rename(_entry(save), text), "named.", as_json)


@command.command("note")
@click.argument("save")
@click.argument("text")
@json_flag
def note_game(save: str, text: str, as_json: bool) -> None:
    """Write a note on a game; empty TEXT clears it."""
    _tell(edits.annotate(_entry(save), text), "noted.", as_json)


@command.command("star")
@click.argument("save")
@click.option("--off", is_flag=True, help="Take the star away.")
@json_flag
def star_game(save: str, off: bool, as_json: bool) -> None:
    """Star a game, which keeps it near the top."""
    _tell(edits.star(_entry(save), not off), "no longer starred." if off else "starred.", as_json)


@command.command("export")
@click.argument("save")
@click.argument("path", default=".", type=click.Path(readable=False))
def export_game(save: str, path: str) -> None:
    """Copy a game to a file or a folder; - is standard output."""
    source = library.find_save(save)
    if path == "-":
        print_json(msgspec.to_builtins(read_save(source)))
    else:
        click.echo(f"Wrote {source_name(edits.export(source, path))}.")


@command.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
@json_flag
def import_games(files: tuple[str, ...], as_json: bool) -> None:
    """Add saves to the library, but not to your record."""
    # The shells of Windows leave *.json to the program.
    paths = [path for name in files for path in _matching(name)]
    for entry, is_new in edits.import_saves(paths):
        words = "imported" if is_new else "already in the library"
        _tell(entry, f"{entry.game}, {words}.", as_json)


def _matching(name: str) -> list[str]:
    is_pattern = sys.platform == "win32" and ("*" in name or "?" in name)
    return (sorted(glob(str(user_path(name)))) if is_pattern else []) or [name]  # noqa: PTH207


@command.command("delete")
@click.argument("saves", nargs=-1, required=True)
@json_flag
def delete_games(saves: tuple[str, ...], as_json: bool) -> None:
    """Delete games. They stay in your record, and can be restored."""
    for entry in {entry.id: entry for entry in map(_entry, saves)}.values():
        _tell(edits.delete(entry), "deleted; `solitaires saves restore` brings it back.", as_json)


@command.command("restore")
@click.argument("saves", nargs=-1, required=True)
@json_flag
def restore_games(saves: tuple[str, ...], as_json: bool) -> None:
    """Bring deleted games back."""
    for entry in {e.id: e for e in (_entry(save, "deleted") for save in saves)}.values():
        _tell(edits.restore(entry), "restored.", as_json)
