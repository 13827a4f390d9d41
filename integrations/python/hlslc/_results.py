"""What a compile or a link gives back."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native


@dataclass(frozen=True)
class Location:
    """A place in the source. Lines and columns count from 1, and columns in bytes of UTF-8."""

    file: str
    line: int
    column: int


@dataclass(frozen=True)
class Note:
    """Another place that explains a diagnostic."""

    message: str
    location: Location | None


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning. `str` gives it as the command prints it."""

    severity: Literal["error", "warning"]
    code: str
    """The stable name of the rule, which `hlslc --explain` takes."""
    message: str
    location: Location | None
    notes: tuple[Note, ...]
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


class CompileError(Exception):
    """A compile or a link has failed. There is at least one error among `diagnostics`."""

    def __init__(self, diagnostics: tuple[Diagnostic, ...], includes: tuple[str, ...]) -> None:
        super().__init__(diagnostics, includes)
        self.diagnostics = diagnostics
        self.includes = includes

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


@dataclass(frozen=True)
class Output:
    """What a success has made. Whatever does not apply is empty."""

    object: bytes = field(repr=False)
    """The signed container, or with `-spirv` the module."""
    preprocessed: str = field(repr=False)
    """With `-P`, the source."""
    reflection_data: bytes = field(repr=False)
    """What `-Fre` writes."""
    root_signature: bytes = field(repr=False)
    """What `-Frs` writes."""
    hash: bytes
    """What `-Fsh` writes."""
    pdb: bytes = field(repr=False)
    """With `-Zi` or `-Zs`, the PDB."""
    pdb_name: str
    diagnostics: tuple[Diagnostic, ...]
    """The warnings."""
    includes: tuple[str, ...]
    """The path of each included file, in order of first use."""

    def reflect(self) -> dict[str, Any]:
        """As `hlslc.reflect`, but also with `-Qstrip_reflect`."""
        return reflect(self.reflection_data or self.object)


def reflect(container: bytes) -> dict[str, Any]:
    """The JSON of `hlslc --reflect` for a container, a PDB or a SPIR-V module. Raises `ContainerError`."""
    reflection: dict[str, Any] = json.loads(_native.reflect(bytes_of(container)))
    return reflection


def bytes_of(buffer: bytes) -> bytes:
    """Also takes any other buffer, such as a `bytearray`."""
    return memoryview(buffer).tobytes()


def output_of(outcome: _native._Outcome) -> Output:
    messages, includes, products = outcome
    diagnostics = tuple(_diagnostic(json.loads(fields), text) for fields, text in messages)
    if products is None:
        raise CompileError(diagnostics, tuple(includes))
    return Output(*products, diagnostics, tuple(includes))


def _diagnostic(fields: dict[str, Any], text: str) -> Diagnostic:
    notes = tuple(Note(note["message"], _location(note)) for note in fields["notes"])
    return Diagnostic(
        fields["severity"], fields["code"], fields["message"], _location(fields), notes, text.rstrip("\n")
    )


def _location(fields: dict[str, Any]) -> Location | None:
    return Location(**fields["location"]) if fields["location"] else None
