"""Writing users' files: whole or not at all, and never over someone else's."""

import os
import shutil
from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

from smtjugs.puzzle.errors import PuzzleError

IsOurs = Callable[[bytes], bool]
"""Whether a file with this content was written by this program, and so may be replaced."""

_LARGEST_OWN_FILE = 2**26


def require_picture_path(path: str | PathLike[str], suffixes: tuple[str, ...]) -> None:
    """Refuse, before the work is done, a path that can't be written or names another format."""
    if Path(path).suffix.lower() not in suffixes:
        raise PuzzleError(f"the picture {path} must end in {' or '.join(suffixes)}")
    if not Path(path).parent.is_dir():
        raise PuzzleError(f"there is no directory for {path}")


def require_replaceable(path: Path, is_ours: IsOurs) -> None:
    """Refuse a path that holds anything but an empty file or one of this program's."""
    if path.exists() and not (
        path.is_file()
        and (size := path.stat().st_size) <= _LARGEST_OWN_FILE
        and (size == 0 or is_ours(path.read_bytes()))
    ):
        raise PuzzleError(f"{path} is not as smtjugs wrote it: move it, or choose another name")


def save(files: Mapping[Path, bytes]) -> None:
    """Write every file beside its place, and only then put them all there."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            target = path.resolve()
            drafts[path] = target.with_name(f".smtjugs-{os.urandom(6).hex()}")
            with drafts[path].open("xb") as draft:
                draft.write(content)
                draft.flush()
                os.fsync(draft.fileno())
            if target.exists():
                # Renaming would get round a file that its owner made read-only.
                target.open("ab").close()
                shutil.copymode(target, drafts[path])
        for path in files:
            drafts[path].replace(path.resolve())
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        for left in drafts.values():
            left.unlink(missing_ok=True)


def save_picture(name: str, svg: str) -> None:
    """Write an SVG, over no file but another picture of this program's."""
    from smtjugs.views.picture import is_own_picture

    require_replaceable(Path(name), is_own_picture)
    save({Path(name): svg.encode()})
