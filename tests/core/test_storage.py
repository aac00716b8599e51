import os
import stat
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from solitaires.core import storage
from solitaires.core.errors import InputError

posix = pytest.mark.skipif(sys.platform == "win32", reason="links, modes and pipes")


def test_changes_made_at_once_each_start_from_the_last(home):
    path = home / "results" / "list.txt"

    def add(n):
        storage.update(path, lambda found: (found or b"") + b"%d\n" % n)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(40)))
    assert sorted(map(int, path.read_bytes().split())) == list(range(40))


def test_a_full_disk_leaves_the_old_file_and_no_litter(tmp_path, disk):
    path = tmp_path / "page.html"
    path.write_bytes(b"old")
    with pytest.raises(storage.NotSaved, match=r"page\.html: not saved: No space left"):
        storage.update(path, lambda found: found + b" and new")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"old")


def test_a_file_is_flushed_before_it_replaces_the_old_one(tmp_path, monkeypatch):
    path, seen = tmp_path / "game.json", []
    path.write_bytes(b"old")
    monkeypatch.setattr(
        os, "fsync", lambda fd: seen.append((os.fstat(fd).st_size, path.read_bytes()))
    )
    storage.write(path, b"newer")
    assert (seen, path.read_bytes()) == ([(5, b"old")], b"newer")


def test_nothing_is_replaced_by_a_move_or_a_new_file(home):
    path = home / "layouts.txt"
    for text in (b"first", b"second"):
        storage.write(path, text, replace=False)
        with pytest.raises(InputError, match="there already"):
            storage.write(path, b"other", replace=False)
        assert storage.set_aside(path).read_bytes() == text
    assert sorted(path.read_bytes() for path in home.glob("layouts-*")) == [b"first", b"second"]


@posix
def test_out_follows_a_link_and_keeps_the_mode(run, tmp_path, home):
    target, link = tmp_path / "private.html", tmp_path / "link.html"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    assert run("lab", "four-cards", "--out", link).exit_code == 0
    assert link.is_symlink() and "<html" in target.read_text(encoding="utf-8")
    assert (stat.S_IMODE(target.stat().st_mode), home.exists()) == (0o600, False)


@posix
def test_a_pipe_is_written_to_and_stays_a_pipe(tmp_path):
    pipe = tmp_path / "pipe.html"
    os.mkfifo(pipe)
    with ThreadPoolExecutor(1) as pool:
        heard = pool.submit(pipe.read_bytes)
        storage.write(pipe, b"page")
        assert (heard.result(), pipe.is_fifo()) == (b"page", True)
