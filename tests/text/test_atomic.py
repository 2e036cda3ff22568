import errno
import os
import subprocess
import sys

import pytest

from hf_s4 import InputError
from hf_s4.text.atomic import atomic_file, atomic_folder


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    return tmp_path / "out.txt"


def run(code, *arguments, **options):
    header = "import os, sys\nfrom hf_s4.text.atomic import *\n"
    return subprocess.run([sys.executable, "-c", header + code, *arguments], check=False, **options)


def test_writes_through_a_link_and_keeps_permissions(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old.name)
    with atomic_file(link) as file:
        file.write("é\r\n")
        assert old.read_text() == "old"
    assert link.is_symlink()
    assert old.read_bytes() == "é\r\n".encode()
    assert old.stat().st_mode & 0o777 == 0o640


def test_a_new_file_gets_its_folders_and_the_usual_permissions(old):
    with atomic_file(new := old.parent / "a" / "b.bin", "wb") as file:
        file.write(b"\0")
    assert new.read_bytes() == b"\0"
    assert new.stat().st_mode == old.stat().st_mode


def test_ctrl_c_leaves_the_old_file_and_no_scratch(old):
    with pytest.raises(KeyboardInterrupt), atomic_file(old) as file:
        file.write("new")
        raise KeyboardInterrupt
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_a_full_disk_names_the_file(old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*out\.txt"), atomic_file(old) as file:
        file.write("new")
    assert [path.read_text() for path in old.parent.iterdir()] == ["old"]


def test_a_kill_leaves_the_old_file(old):
    done = run("with atomic_file(sys.argv[1]) as f:\n f.write('new'); f.flush(); os.kill(os.getpid(), 9)", old)
    assert (done.returncode, old.read_text()) == (-9, "old")


def test_standard_output_is_appended_to(old):
    with old.open("a") as log:
        run("with atomic_file('/dev/stdout') as f: f.write(' new')", stdout=log)
    assert old.read_text() == "old new"


def test_wrong_kinds_of_target(old):
    with pytest.raises(InputError, match="is a folder"), atomic_file(old.parent):
        pass
    with pytest.raises(InputError, match="cannot write"), atomic_file(old / "below"):
        pass
    with pytest.raises(InputError, match="is a file"), atomic_folder(old):
        pass


def test_a_folder_of_other_work_is_refused(old):
    with pytest.raises(InputError, match="already holds"), atomic_folder(old.parent, replaceable=lambda path: False):
        pass
    assert old.read_text() == "old"


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    target = tmp_path / "out"
    for name in ("first", "second"):
        with atomic_folder(target, replaceable=lambda path: True) as scratch:
            (scratch / name).touch()
    with pytest.raises(RuntimeError), atomic_folder(target, replaceable=lambda path: True) as scratch:
        (scratch / "third").touch()
        raise RuntimeError
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["out", "second"]


def test_work_saved_meanwhile_is_kept(tmp_path):
    target = tmp_path / "out"
    with pytest.raises(InputError, match="already holds"), atomic_folder(target):
        target.mkdir()
        (target / "notes").touch()
    assert (target / "notes").exists()


def test_the_working_folder_is_filled_in_place(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("first", "second"):
        with atomic_folder(".", replaceable=lambda path: True) as scratch:
            (scratch / name).touch()
    assert os.listdir() == ["second"]  # noqa: PTH208
