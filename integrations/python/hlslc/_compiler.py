"""Turns a call into DXC's arguments."""

from __future__ import annotations

import numbers
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, TypeAlias, TypedDict

from . import _exit, _native
from ._results import Output, bytes_of, output_of

if sys.version_info >= (3, 11):
    from typing import Unpack
elif TYPE_CHECKING:
    from typing_extensions import Unpack

StrPath: TypeAlias = str | os.PathLike[str]
Include: TypeAlias = Callable[[str], str | bytes | None]


class Options(TypedDict, total=False):
    """The keywords of a compile."""

    entry: str
    """As `-E`: `main` by default."""
    defines: Mapping[str, str | int | float]
    """As `-D`. `True` is 1, and `False` is 0."""
    include_folders: Iterable[StrPath]
    """As `-I`."""
    arguments: Iterable[str]
    """Any further words of the command line, such as `-spirv`. No file is written."""
    include: Include | None
    """Gives the contents of a path, or `None` if there is no such file. Without it, files are read from disk."""


class Session:
    """Compiles many shaders, and does the work on the headers that they share only once.

    The results are those of the module's functions. Files are read on every call, so a session is never stale. Threads
    may share one.
    """

    def __init__(self, memory_limit: int | None = None) -> None:
        """The session keeps about `memory_limit` bytes at most: 256 MiB by default."""
        self._native = _native.Session(memory_limit)

    @property
    def memory_used(self) -> int:
        """About how many bytes the session holds."""
        return self._native.memory_used()

    def compile(
        self, source: str | bytes, profile: str, *, name: StrPath = "hlsl.hlsl", **options: Unpack[Options]
    ) -> Output:
        """As `hlslc.compile`."""
        return _compile(self._native, name, _encoded(source), profile, **options)

    def compile_file(self, path: StrPath, profile: str, **options: Unpack[Options]) -> Output:
        """As `hlslc.compile_file`."""
        return _compile(self._native, path, None, profile, **options)


def compile(source: str | bytes, profile: str, *, name: StrPath = "hlsl.hlsl", **options: Unpack[Options]) -> Output:
    """Compiles `source` for a profile such as `ps_6_6`. Raises `CompileError`.

    `name` appears in diagnostics, and is where the search for includes starts.
    """
    return _compile(None, name, _encoded(source), profile, **options)


def compile_file(path: StrPath, profile: str, **options: Unpack[Options]) -> Output:
    """Compiles the file at `path`, which is read as its includes are. Raises `CompileError`."""
    return _compile(None, path, None, profile, **options)


def link(
    libraries: Mapping[str, bytes], profile: str, *, entry: str | None = None, arguments: Iterable[str] = ()
) -> Output:
    """Links libraries, each under the name that diagnostics call it by. Raises `CompileError`."""
    named = [(name, bytes_of(library)) for name, library in libraries.items()]
    return output_of(_native.link(_command_line(profile, entry, arguments), named))


def _compile(
    session: _native.Session | None,
    name: StrPath,
    source: bytes | None,
    profile: str,
    *,
    entry: str | None = None,
    defines: Mapping[str, str | int | float] | None = None,
    include_folders: Iterable[StrPath] = (),
    arguments: Iterable[str] = (),
    include: Include | None = None,
) -> Output:
    words = []
    for macro, value in (defines or {}).items():
        words += ["-D", f"{macro}={_spelled(macro, value)}"]
    for folder in _several("include_folders", include_folders):
        words += ["-I", folder]
    words += _command_line(profile, entry, arguments)
    if include is None:
        return output_of(_native.compile(session, words, os.fspath(name), source, None))
    with _exit.delayed():
        return output_of(_native.compile(session, words, os.fspath(name), source, _reader(include)))


def _spelled(macro: str, value: object) -> str:
    # A subclass, such as `bool` or an enum, would be formatted as its name.
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return str(float(value))
    raise TypeError(f"the macro {macro} must be a string or a number, not {type(value).__name__}")


def _command_line(profile: str, entry: str | None, arguments: Iterable[str]) -> list[str]:
    return ["-T", profile, *([] if entry is None else ["-E", entry]), *_several("arguments", arguments)]


def _several(keyword: str, items: Iterable[StrPath]) -> list[str]:
    # A string would pass for a list of its letters.
    if isinstance(items, str):
        raise TypeError(f"{keyword} must be a list, not a string")
    return [os.fspath(item) for item in items]


def _reader(include: Include) -> Callable[[str], bytes | None]:
    def read(path: str) -> bytes | None:
        contents = include(path)
        return None if contents is None else _encoded(contents)

    return read


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else bytes_of(text)
