"""Compiles HLSL to DXIL and SPIR-V. Every call releases the GIL while it works."""

from . import _native, _results
from ._compiler import Include, Options, Session, compile, compile_file, link
from ._native import ContainerError
from ._results import CompileError, Diagnostic, Location, Note, Output, reflect

__all__ = [
    "CompileError",
    "ContainerError",
    "Diagnostic",
    "Include",
    "Location",
    "Note",
    "Options",
    "Output",
    "Session",
    "compile",
    "compile_file",
    "disassemble",
    "link",
    "reflect",
    "validate",
]
__version__: str = _native.VERSION


def disassemble(container: bytes) -> str:
    """The listing of a container or a SPIR-V module. Raises `ContainerError`."""
    return _native.disassemble(_results.bytes_of(container))


def validate(container: bytes) -> None:
    """Raises `ContainerError`, with a line for each problem, unless a container keeps the rules of DXIL."""
    _native.validate(_results.bytes_of(container))
