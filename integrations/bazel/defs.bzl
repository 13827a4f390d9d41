"""Rules that compile HLSL to DXIL or SPIR-V. The page "Bazel" of hlslc's manual describes them."""

_TOOLCHAIN = Label(":toolchain_type")

HlslInfo = provider(
    doc = "What a shader gets from the libraries that it depends on.",
    fields = {
        "defines": "A depset of pairs: a target, and a tuple of its macros as for -D.",
        "headers": "A depset of the files that may be included.",
        "includes": "A depset of folders, as for -I.",
    },
)

_SOURCE_ATTRS = {
    "defines": attr.string_list(doc = "Macros, as `NAME` or `NAME=value`."),
    "deps": attr.label_list(doc = "Libraries whose headers, folders and macros are used too.", providers = [HlslInfo]),
    "hdrs": attr.label_list(doc = "The files that may be included.", allow_files = True),
    "includes": attr.string_list(doc = "Folders to search, relative to the package."),
}

def _join(*parts):
    return "/".join([part for part in parts if part not in ["", "."]]) or "."

def _source_and_generated_folders(ctx, folder):
    return [_join(root, ctx.label.workspace_root, folder) for root in ["", ctx.bin_dir.path]]

def _collect(ctx):
    folders = []
    for folder in ctx.attr.includes:
        if folder.startswith("/") or ":" in folder:
            fail("'{}' must be relative to the package".format(folder), attr = "includes")
        folders += _source_and_generated_folders(ctx, _join(ctx.label.package, folder))
    deps = [dep[HlslInfo] for dep in ctx.attr.deps]
    return HlslInfo(
        # The last definition of a macro wins, and the first folder. The label keeps a repeated one in its place.
        defines = depset([(ctx.label, tuple(ctx.attr.defines))], transitive = [dep.defines for dep in deps], order = "postorder"),
        headers = depset(ctx.files.hdrs, transitive = [dep.headers for dep in deps]),
        includes = depset(folders, transitive = [dep.includes for dep in deps], order = "preorder"),
    )

def _hlsl_library_impl(ctx):
    return [_collect(ctx), DefaultInfo(files = depset(ctx.files.hdrs))]

hlsl_library = rule(
    doc = "Headers that shaders share.",
    implementation = _hlsl_library_impl,
    attrs = _SOURCE_ATTRS,
    provides = [HlslInfo],
)

def _identifier(text):
    return "".join([character if character.isalnum() else "_" for character in text.elems()])

def _last_definitions(defines):
    # A second -D would be a warning.
    return {text.split("=")[0].split("(")[0]: text for _, texts in defines.to_list() for text in texts}.values()

def _twin_folder(ctx, file):
    """Where the generated neighbours of a source file are, or the reverse."""
    return _join(ctx.bin_dir.path, file.dirname) if file.is_source else _join(file.dirname[len(file.root.path) + 1:])

def _hlsl_shader_impl(ctx):
    toolchain, sources = ctx.toolchains[_TOOLCHAIN], _collect(ctx)
    copts = toolchain.copts + [ctx.expand_location(word, ctx.attr.hdrs) for word in ctx.attr.copts]
    is_spirv = ctx.attr.spirv or "-spirv" in copts
    if is_spirv and ctx.attr.pdb:
        fail("SPIR-V has no PDB; put -Zi in copts for debug information", attr = "pdb")
    container = ctx.actions.declare_file(ctx.label.name + (".spv" if is_spirv else ".dxil"))
    groups = {"container": container}

    arguments = ctx.actions.args().use_param_file("--flagfile=%s", use_always = True).set_param_file_format("multiline")
    arguments.add("-T", ctx.attr.profile).add("-E", ctx.attr.entry)
    if ctx.attr.spirv:
        arguments.add("-spirv")
    arguments.add_all(_last_definitions(sources.defines), format_each = "-D%s")
    arguments.add(_twin_folder(ctx, ctx.file.src), format = "-I%s")
    arguments.add_all(sources.includes, format_each = "-I%s")
    arguments.add_all(_source_and_generated_folders(ctx, ""), format_each = "-I%s")
    if ctx.attr.header:
        groups["header"] = ctx.actions.declare_file(ctx.label.name + ".h")
        arguments.add("-Fh", groups["header"]).add("-Vn", "g_" + _identifier(ctx.label.name))
    if ctx.attr.pdb:
        groups["pdb"] = ctx.actions.declare_file(ctx.label.name + ".pdb")
        arguments.add_all([] if "-Zs" in copts else ["-Zi"]).add("-Fd", groups["pdb"])
    arguments.add_all(copts).add(ctx.file.src).add("-Fo", container)

    ctx.actions.run(
        executable = toolchain.compiler,
        arguments = [arguments],
        inputs = depset([ctx.file.src], transitive = [sources.headers]),
        outputs = groups.values(),
        mnemonic = "HlslCompile",
        progress_message = "Compiling shader %{label}",
        execution_requirements = {
            "requires-worker-protocol": "json",
            "supports-multiplex-workers": "1",
            "supports-workers": "1",
        },
        toolchain = _TOOLCHAIN,
    )
    return [
        DefaultInfo(files = depset(groups.values()), runfiles = ctx.runfiles([container])),
        OutputGroupInfo(**{name: depset([file]) for name, file in groups.items()}),
    ]

hlsl_shader = rule(
    doc = "Compiles one entry point to `NAME.dxil` or `NAME.spv`.",
    implementation = _hlsl_shader_impl,
    attrs = _SOURCE_ATTRS | {
        "copts": attr.string_list(doc = "Any further arguments. `$(location FILE)` names one of `hdrs`."),
        "entry": attr.string(doc = "The entry point.", default = "main"),
        "header": attr.bool(doc = "Also writes `NAME.h`, with the array `g_NAME`."),
        "pdb": attr.bool(doc = "Also writes debug information to `NAME.pdb`."),
        "profile": attr.string(doc = "As -T, such as `ps_6_6`.", mandatory = True),
        "spirv": attr.bool(doc = "Compiles to SPIR-V."),
        "src": attr.label(doc = "The file to compile.", mandatory = True, allow_single_file = True),
    },
    toolchains = [_TOOLCHAIN],
)
