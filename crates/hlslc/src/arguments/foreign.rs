//! The flags that `--help` leaves out: other spellings, and those of DXC that have no effect here or are refused.

use super::table::Effect::{Choose, Parse, ParseAll, Set, Store};
use super::table::Takes::{Nothing, SeparateValue, Suffix, Value, Values};
use super::table::{Flag, accepted, flag, refused};
use super::{Action, values, vulkan};

#[rustfmt::skip]
pub(super) const UNLISTED: &[Flag] = &[
    flag("-?", Nothing, "", Choose(Action::Help)),
    flag("-help-hidden", Nothing, "", Choose(Action::Help)),
    flag("-h", Nothing, "", Choose(Action::Help)),
    flag("-Po", Nothing, "", Choose(Action::Preprocess)),
    flag("-Vi", Nothing, "", Set(|to| to.show_includes = true)),
    flag("-w", Nothing, "", Set(|to| to.options.warnings.ignore_all = true)),
    flag("--all-warnings", Nothing, "", Set(|to| to.options.warnings.switches.push("all".to_owned()))),
    flag("-fno-color-diagnostics", Nothing, "", Set(|to| to.color = Some(false))),
    flag("-fdiagnostics-show-option", Nothing, "", Set(|to| to.options.look.hides_codes = false)),
    flag("-encoding", SeparateValue(""), "", Parse(|to, text| values::is_wide(text).map(|is| to.wide_text = is))),
    flag("-Qkeep_reflect_in_dxil", Nothing, "", Set(|to| to.options.container.keep_reflection_in_program = true)),
    flag("-opt-enable", Values(1), "", Parse(|to, name| values::toggle(to, name, true))),
    flag("-opt-disable", Values(1), "", Parse(|to, name| values::toggle(to, name, false))),
    flag("-ftime-trace-granularity=", Suffix(""), "", Store(values::set_trace_granularity)),
    flag("-vkbr", Values(4), "", ParseAll(vulkan::bind_register)),

    // These steer the tools that DXC runs on SPIR-V.
    accepted("-fspv-print-all", Nothing), accepted("-fspv-reduce-load-size", Nothing), accepted("-Oconfig=", Suffix("")),
    accepted("-fspv-fix-func-call-arguments", Nothing), accepted("-fspv-use-emulated-heap", Nothing),
    accepted("-fspv-use-descriptor-heap", Nothing),

    // These do nothing in DXC either.
    accepted("-nologo", Nothing), accepted("-Ges", Nothing), accepted("-verbose", Nothing), accepted("-v", Nothing),
    accepted("-enable_unbounded_descriptor_tables", Nothing), accepted("-no-legacy-cbuf-layout", Nothing),
    accepted("-not_use_legacy_cbuf_load", Nothing), accepted("-disable-exception-handling", Nothing),
    accepted("-Qstrip_reflect_from_dxil", Nothing), accepted("-ferror-limit=", Suffix("")),
    accepted("-ignore-opt-semdefs", Nothing), accepted("-ignore-semdef", Values(1)), accepted("-override-semdef", Values(1)),
    accepted("-Cc", Nothing), accepted("-Ni", Nothing), accepted("-No", Nothing), accepted("-Lx", Nothing),

    // These steer passes and hints that this compiler does not have.
    accepted("-enable-lifetime-markers", Nothing), accepted("-disable-lifetime-markers", Nothing),
    accepted("-force-zero-store-lifetimes", Nothing), accepted("-fdisable-loc-tracking", Nothing),
    accepted("-fnew-inlining-behavior", Nothing), accepted("-opt-select", Values(2)),
    accepted("-memdep-block-scan-limit", Values(1)),

    refused("-metal", Nothing), refused("-ast-dump", Nothing), refused("-ast-dump-implicit", Nothing),
    refused("-Odump", Nothing), refused("-verify", Suffix("")), refused("-import-binding-table", Value("FILE")),
    refused("-binding-table-define", Nothing), refused("-skip-serialization", Nothing),
    refused("-preserve-intermediate-values", Nothing), refused("-print-after-all", Nothing), refused("-print-before-all", Nothing),
    refused("-print-after", Nothing), refused("-print-before", Nothing), refused("-external", Nothing), refused("-external-fn", Nothing),
];
