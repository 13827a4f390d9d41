"""Makes the program hlslc a toolchain, and so an input of each action."""

def _hlslc_toolchain_impl(ctx):
    return [platform_common.ToolchainInfo(compiler = ctx.attr.compiler[DefaultInfo].files_to_run, copts = ctx.attr.copts)]

hlslc_toolchain = rule(
    doc = "The program for one execution platform, to be named by a `toolchain` of `@rules_hlslc//:toolchain_type`.",
    implementation = _hlslc_toolchain_impl,
    attrs = {
        "compiler": attr.label(doc = "The program.", mandatory = True, allow_files = True, executable = True, cfg = "exec"),
        "copts": attr.string_list(doc = "Arguments for every shader."),
    },
    provides = [platform_common.ToolchainInfo],
)

_BUILD = """\
load({definitions}, "hlslc_toolchain")

exports_files([{compiler}])

hlslc_toolchain(
    name = "hlslc",
    compiler = {compiler},
    copts = {copts},
)

toolchain(
    name = "toolchain",
    exec_compatible_with = {constraints},
    toolchain = ":hlslc",
    toolchain_type = {toolchain_type},
)
"""

def _hlslc_archive_impl(ctx):
    ctx.download_and_extract(url = ctx.attr.urls, sha256 = ctx.attr.sha256, output = "archive")
    candidates = [root.basename + name for root in ctx.path("archive").readdir() for name in ["/bin/hlslc", "/bin/hlslc.exe"]]
    programs = [path for path in candidates if ctx.path("archive/" + path).exists]
    if len(programs) != 1:
        fail("{} is not an archive of hlslc: it has no FOLDER/bin/hlslc".format(ctx.attr.urls[0]))
    ctx.file("BUILD.bazel", executable = False, content = _BUILD.format(
        compiler = repr("archive/" + programs[0]),
        constraints = repr([str(label) for label in ctx.attr.runs_on]),
        copts = repr(ctx.attr.copts),
        definitions = repr(str(Label(":toolchain.bzl"))),
        toolchain_type = repr(str(Label(":toolchain_type"))),
    ))

hlslc_archive = repository_rule(
    doc = "Fetches a release archive, and declares its program as the toolchain `@NAME//:toolchain`.",
    implementation = _hlslc_archive_impl,
    attrs = {
        "copts": attr.string_list(doc = "Arguments for every shader."),
        "runs_on": attr.label_list(doc = "The constraints of the machines that can run the program."),
        "sha256": attr.string(doc = "The archive's checksum.", mandatory = True),
        "urls": attr.string_list(doc = "Where the archive is.", mandatory = True, allow_empty = False),
    },
)
