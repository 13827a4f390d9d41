//! Reads the values of flags.

use std::num::NonZeroUsize;
use std::time::Duration;

use hlslc_source::render::PlaceFormat;
use hlslc_spec::{Denorm, HlslVersion, Profile, Stage, Version};

use super::Arguments;
use crate::options::Goal;

const NEWEST_MODEL: Version = Version::NEWEST_MODEL;
const OLDEST_MODEL: Version = Version::new(6, 0);
pub(super) const NEWEST_VALIDATOR: Version = Version::new(1, 9);

fn version(text: &str, separator: char) -> Option<Version> {
    let (major, minor) = text.split_once(separator)?;
    Some(Version::new(major.parse().ok()?, minor.parse().ok()?))
}

pub(super) fn set_profile(arguments: &mut Arguments, text: &str) -> Result<(), String> {
    let Arguments { options, promoted_model, .. } = arguments;
    if text.starts_with("rootsig_") {
        options.goal = options.goal.min(Goal::RootSignature);
        options.language.root_signature_version = root_signature_version(text)?;
        return Ok(());
    }
    let invalid = || format!("invalid profile '{text}'; one such as ps_6_6 is expected");
    let (prefix, model) = text.split_once('_').ok_or_else(invalid)?;
    let stage = Stage::from_prefix(prefix).ok_or_else(invalid)?;
    if text == "lib_6_x" {
        (options.language.profile, *promoted_model) = (Profile::OFFLINE, None);
        return Ok(());
    }
    let model = version(model, '_').ok_or_else(invalid)?;
    let is_promoted = matches!(model, Version { major: 4 | 5, minor: 0 | 1 });
    let profile = Profile { stage, model: if is_promoted { OLDEST_MODEL } else { model } };
    if profile.model > NEWEST_MODEL {
        return Err(format!("shader model {model} is not supported; the newest is {NEWEST_MODEL}"));
    }
    if profile.model < stage.first_model() {
        return Err(format!(
            "invalid profile '{text}': {} shaders need shader model {}",
            stage.name(),
            stage.first_model()
        ));
    }
    (options.language.profile, *promoted_model) = (profile, is_promoted.then_some(model));
    Ok(())
}

pub(super) fn root_signature_version(text: &str) -> Result<Version, String> {
    match text {
        "rootsig_1_0" => Ok(Version::new(1, 0)),
        "rootsig_1_1" => Ok(Version::new(1, 1)),
        _ => Err(format!("invalid root signature version '{text}'; rootsig_1_0 or rootsig_1_1 is expected")),
    }
}

pub(super) fn reserves_unused(text: &str) -> Result<bool, String> {
    match text {
        "strip" => Ok(false),
        "reserve-all" => Ok(true),
        _ => Err(format!("invalid policy '{text}' for unused resources; it must be strip or reserve-all")),
    }
}

pub(super) fn hlsl_version(text: &str) -> Result<HlslVersion, String> {
    let found = HlslVersion::named(text);
    found.ok_or_else(|| format!("unknown HLSL version '{text}'; it must be 2016, 2017, 2018, 2021 or 202x"))
}

pub(super) fn validator_version(text: &str) -> Result<Version, String> {
    let is_known = |found: &Version| *found == Version::default() || (found.major == 1 && *found <= NEWEST_VALIDATOR);
    let found = version(text, '.').filter(is_known);
    found
        .ok_or_else(|| format!("invalid validator version '{text}'; it must be 0.0, or from 1.0 to {NEWEST_VALIDATOR}"))
}

pub(super) fn denorm(text: &str) -> Result<Denorm, String> {
    match text.to_ascii_lowercase().as_str() {
        "any" => Ok(Denorm::Any),
        "preserve" => Ok(Denorm::Preserve),
        "ftz" => Ok(Denorm::FlushToZero),
        _ => Err(format!("invalid -denorm value '{text}'; it must be any, preserve or ftz")),
    }
}

pub(super) fn space(text: &str) -> Result<u32, String> {
    text.parse().map_err(|_| format!("invalid register space '{text}'"))
}

pub(super) fn thread_count(text: &str) -> Result<NonZeroUsize, String> {
    text.parse().map_err(|_| format!("invalid number of threads '{text}'"))
}

pub(super) fn is_wide(encoding: &str) -> Result<bool, String> {
    let wide = if cfg!(windows) { "utf16" } else { "utf32" };
    match encoding.to_ascii_lowercase() {
        name if name == "utf8" => Ok(false),
        name if name == "wide" || name == wide => Ok(true),
        _ => Err(format!("unknown encoding '{encoding}'; give utf8, wide or {wide}")),
    }
}

pub(super) fn set_place_format(arguments: &mut Arguments, name: String) {
    arguments.options.look.places = match name.to_ascii_lowercase().as_str() {
        "clang" => PlaceFormat::Clang,
        "msvc" | "msvc-fallback" => PlaceFormat::VisualStudio,
        "vi" => PlaceFormat::Vi,
        _ => {
            arguments.options.ignore(format!("-fdiagnostics-format={name} is ignored; there are clang, msvc and vi"));
            PlaceFormat::Clang
        }
    };
}

pub(super) fn set_trace_granularity(arguments: &mut Arguments, text: String) {
    match text.parse() {
        Ok(microseconds) => arguments.trace_granularity = Duration::from_micros(microseconds),
        Err(_) => {
            arguments.options.ignore(format!("-ftime-trace-granularity={text} is ignored; it takes microseconds"))
        }
    }
}

/// Of the names that DXC knows, only `debug-nops` stands for something that this compiler does too.
pub(super) fn toggle(arguments: &mut Arguments, name: &str, is_on: bool) -> Result<(), String> {
    let name = name.to_ascii_lowercase();
    if arguments.toggles.iter().any(|other| other.0 == name && other.1 != is_on) {
        return Err(format!("-opt-enable and -opt-disable both name '{name}'"));
    }
    if name == "debug-nops" {
        arguments.options.language.pads_statements = is_on;
    }
    arguments.toggles.push((name, is_on));
    Ok(())
}

pub(super) fn is_json(format: &str) -> Result<bool, String> {
    match format {
        "text" => Ok(false),
        "json" => Ok(true),
        _ => Err(format!("unknown diagnostics format '{format}'; use text or json")),
    }
}

/// The items of `-exports`, each as an exported name and its function. `\01` begins a mangled name.
pub(super) fn exports(text: &str) -> Result<Vec<(String, String)>, String> {
    let text = text.replace("\\01", "\u{1}");
    let mut exports = Vec::new();
    for item in text.split(';').filter(|item| !item.is_empty()) {
        let (names, function) = item.split_once('=').map_or((item, None), |(names, function)| (names, Some(function)));
        let first = names.split(',').next().unwrap_or(names);
        exports.extend(names.split(',').map(|name| (name.to_owned(), function.unwrap_or(first).to_owned())));
    }
    let is_complete = exports.iter().all(|(name, function)| !name.is_empty() && !function.is_empty());
    if is_complete { Ok(exports) } else { Err("each item of -exports must be name[,name...][=function]".to_owned()) }
}

pub(super) fn is_external(linkage: &str) -> Result<bool, String> {
    match linkage.to_ascii_lowercase().as_str() {
        "external" => Ok(true),
        "internal" => Ok(false),
        _ => Err(format!("unknown linkage '{linkage}'; use internal or external")),
    }
}

pub(super) fn pass(name: &str) -> Result<hlslc_opt::Pass, String> {
    let passes = hlslc_opt::Pass::ALL;
    let unknown = || format!("no pass is called '{name}'; there are {}", passes.map(|pass| pass.name).join(", "));
    passes.into_iter().find(|pass| pass.name == name).ok_or_else(unknown)
}
