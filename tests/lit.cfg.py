"""Runs these tests under LLVM's own lit and FileCheck: lit tests [--param hlslc=PATH] [--param llvm_tools=FOLDER]."""

import os
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent.parent
compiler = Path(lit_config.params.get("hlslc", root / "target/release/hlslc")).resolve()
llvm_tools = lit_config.params.get("llvm_tools", "/usr/lib/llvm-14/bin")

config.name = "hlslc"
config.test_format = lit.formats.ShTest()
config.suffixes = [".hlsl", ".toml", ".ll"]
config.excludes = ["Inputs"]
config.test_source_root = str(root / "tests")
config.test_exec_root = str(root / "target/lit")
config.substitutions.append(("%hlslc", f'"{compiler}"'))
config.environment["PATH"] = os.pathsep.join([llvm_tools, config.environment["PATH"]])
