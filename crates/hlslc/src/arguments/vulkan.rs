//! `-spirv`, and the flags that matter only with it. Without it, they are checked and have no effect.

use hlslc_spec::Stage;
use hlslc_spec::vulkan::{BufferLayout, DescriptorSlot, Environment, Extension, RegisterBinding, Shift};

use super::Arguments;
use super::table::Effect::{Accept, Parse, ParseAll, Set, Store};
use super::table::Takes::{Named, Nothing, Suffix};
use super::table::{Flag, flag};

const SHIFT: &str = "N SPACE";
const SLOT: &str = "BINDING SET";

#[rustfmt::skip]
pub(super) const FLAGS: &[Flag] = &[
    flag("-spirv", Nothing, "Compile to SPIR-V for Vulkan", Accept),
    flag("-fspv-target-env=", Suffix("NAME"), "vulkan1.0 (the default), 1.1, 1.1spirv1.4, 1.2 or 1.3; or universal1.5", Parse(set_environment)),
    flag("-fspv-extension=", Suffix("NAME"), "Use only the extensions so named; KHR names all of Khronos's", Parse(allow_extension)),
    flag("-fspv-entrypoint-name=", Suffix("NAME"), "Give the entry point another name in the module",
        Store(|to, name| to.vulkan.entry_name = Some(name).filter(|name| !name.is_empty()))),
    flag("-fspv-debug=", Suffix("KIND"), "Record file, source, line, tool, rich, vulkan, rich-with-source or vulkan-with-source", Parse(add_debug_information)),
    flag("-fspv-reflect", Nothing, "Record semantics, counters and the HLSL types of resources", Set(|to| to.vulkan.reflects = true)),
    flag("-fvk-use-gl-layout", Nothing, "Lay buffers out by strict std140 and std430", Accept),
    flag("-fvk-use-dx-layout", Nothing, "Lay buffers out as Direct3D does", Accept),
    flag("-fvk-use-scalar-layout", Nothing, "Align everything in buffers as its scalars", Accept),
    flag("-fspv-use-legacy-buffer-matrix-order", Nothing, "Store matrices in raw buffers by row", Set(|to| to.vulkan.legacy_buffer_matrix_order = true)),
    flag("-fvk-b-shift", Named(SHIFT), "Add N to the b registers of a space, or of all", ParseAll(|to, values| add_shift(to, 'b', values))),
    flag("-fvk-t-shift", Named(SHIFT), "The same for t registers", ParseAll(|to, values| add_shift(to, 't', values))),
    flag("-fvk-s-shift", Named(SHIFT), "The same for s registers", ParseAll(|to, values| add_shift(to, 's', values))),
    flag("-fvk-u-shift", Named(SHIFT), "The same for u registers", ParseAll(|to, values| add_shift(to, 'u', values))),
    flag("-fvk-auto-shift-bindings", Nothing, "Also shift resources that name no register", Set(|to| to.vulkan.shifts_unregistered = true)),
    flag("-fvk-bind-register", Named("REGISTER SPACE BINDING SET"), "Bind a register, such as t3; all then need this", ParseAll(bind_register)),
    flag("-fvk-bind-globals", Named(SLOT), "Bind $Globals",
        ParseAll(|to, values| slot(values).map(|slot| to.vulkan.globals_slot = Some(slot)))),
    flag("-fvk-bind-resource-heap", Named(SLOT), "Bind ResourceDescriptorHeap",
        ParseAll(|to, values| slot(values).map(|slot| to.vulkan.resource_heap_slot = Some(slot)))),
    flag("-fvk-bind-sampler-heap", Named(SLOT), "Bind SamplerDescriptorHeap",
        ParseAll(|to, values| slot(values).map(|slot| to.vulkan.sampler_heap_slot = Some(slot)))),
    flag("-fvk-bind-counter-heap", Named(SLOT), "Bind the counters of the heap's buffers",
        ParseAll(|to, values| slot(values).map(|slot| to.vulkan.counter_heap_slot = Some(slot)))),
    flag("-fspv-flatten-resource-arrays", Nothing, "Give each element of an array its own binding", Set(|to| to.vulkan.flattens_resource_arrays = true)),
    flag("-fspv-preserve-bindings", Nothing, "Keep unused resources", Set(|to| to.vulkan.preserves_bindings = true)),
    flag("-fspv-preserve-interface", Nothing, "Keep unused inputs and outputs", Set(|to| to.vulkan.preserves_interface = true)),
    flag("-fspv-use-unknown-image-format", Nothing, "Do not derive an image's format from its type", Set(|to| to.vulkan.unknown_image_format = true)),
    flag("-fvk-stage-io-order=", Suffix("ORDER"), "Number locations as declared (decl, the default) or by semantic (alpha)", Parse(set_location_order)),
    flag("-fvk-invert-y", Nothing, "Negate the y of SV_Position on output", Set(|to| to.vulkan.inverts_y = true)),
    flag("-fvk-use-dx-position-w", Nothing, "Give pixel shaders w in SV_Position, not 1/w", Set(|to| to.vulkan.uses_dx_position_w = true)),
    flag("-fvk-support-nonzero-base-instance", Nothing, "Count SV_InstanceID from the first instance", Set(|to| to.vulkan.supports_base_instance = true)),
    flag("-fvk-support-nonzero-base-vertex", Nothing, "Count SV_VertexID from the first vertex", Set(|to| to.vulkan.supports_base_vertex = true)),
    flag("-fspv-enable-maximal-reconvergence", Nothing, "Ask for maximal reconvergence", Set(|to| to.vulkan.maximal_reconvergence = true)),
    flag("-fspv-use-vulkan-memory-model", Nothing, "Use Vulkan's memory model, not GLSL's", Set(|to| to.vulkan.vulkan_memory_model = true)),
    flag("-ffinite-math-only", Nothing, "Let min, max and clamp assume that no operand is NaN", Set(|to| to.vulkan.assumes_finite_floats = true)),
    flag("-fno-finite-math-only", Nothing, "Have them return the operand that is a number (the default)", Set(|to| to.vulkan.assumes_finite_floats = false)),
    flag("-fspv-max-id", Named("HEX"), "Allow so many ids, 3FFFFF by default", Parse(set_id_limit)),
];

/// What needs a DXIL container, or high-level DXIL.
#[rustfmt::skip]
const DXIL_ONLY: &[&str] = &[
    "-Fd", "-Fre", "-Gec", "-Qstrip_reflect", "-link", "--emit-llvm", "-setrootsignature",
    "-verifyrootsignature", "-extractrootsignature", "-setprivate", "-getprivate", "-fspv-use-descriptor-heap",
];

const LAYOUTS: [(&str, BufferLayout); 3] = [
    ("-fvk-use-dx-layout", BufferLayout::Dx),
    ("-fvk-use-gl-layout", BufferLayout::Gl),
    ("-fvk-use-scalar-layout", BufferLayout::Scalar),
];

impl Arguments {
    /// Applies the rules that concern several flags, and makes SPIR-V the target if `-spirv` was given.
    pub(super) fn settle_vulkan(&mut self) -> Result<(), String> {
        if !self.vulkan.shifts.is_empty() && !self.vulkan.register_bindings.is_empty() {
            let letter = self.vulkan.shifts[0].letter;
            return Err(format!("-fvk-{letter}-shift and -fvk-bind-register cannot be used together"));
        }
        if !self.has("-spirv") {
            return Ok(());
        }
        if let Some(flag) = DXIL_ONLY.iter().find(|flag| self.has(flag)) {
            return Err(format!("{flag} is not supported with -spirv"));
        }
        if self.has("-fvk-use-dx-layout") && self.has("-fvk-use-gl-layout") {
            return Err("-fvk-use-dx-layout and -fvk-use-gl-layout cannot be used together".to_owned());
        }
        let writes_position = matches!(
            self.options.language.profile.stage,
            Stage::Vertex | Stage::Domain | Stage::Geometry | Stage::Mesh | Stage::Library
        );
        if self.vulkan.inverts_y && !writes_position {
            return Err("-fvk-invert-y needs a vertex, domain, geometry, mesh or library profile".to_owned());
        }
        // As in DXC, a build may ask all its shaders for a hash, and gets none of a module.
        self.paths.hash = None;
        let mut vulkan = std::mem::take(&mut self.vulkan);
        vulkan.layout = LAYOUTS.iter().find(|row| self.has(row.0)).map_or(BufferLayout::Relaxed, |row| row.1);
        if self.has("-Zi") && !self.has("-fspv-debug=") {
            let debug = &mut vulkan.debug;
            (debug.file, debug.source, debug.line, debug.tool) = (true, true, true, true);
        }
        self.options.language.vulkan = Some(vulkan);
        Ok(())
    }
}

fn unknown(text: &str, flag: &str, known: &[&str]) -> String {
    format!("unknown value '{text}' of {flag}; there are {}", known.join(", "))
}

fn number(text: &str, meaning: &str) -> Result<u32, String> {
    let number = text.parse::<i32>().ok().and_then(|number| u32::try_from(number).ok());
    number.ok_or_else(|| format!("invalid {meaning} '{text}'; a number that is not negative is expected"))
}

fn slot(values: &[&str]) -> Result<DescriptorSlot, String> {
    Ok(DescriptorSlot { binding: number(values[0], "binding")?, set: number(values[1], "descriptor set")? })
}

fn add_shift(to: &mut Arguments, letter: char, values: &[&str]) -> Result<(), String> {
    let space = if values[1] == "all" { None } else { Some(number(values[1], "register space")?) };
    to.vulkan.shifts.push(Shift { letter, space, amount: number(values[0], "shift")? });
    Ok(())
}

pub(super) fn bind_register(to: &mut Arguments, values: &[&str]) -> Result<(), String> {
    let register = values[0].to_ascii_lowercase();
    let letter = register.chars().next().filter(|letter| "btsu".contains(*letter));
    let found = letter.and_then(|letter| Some((letter, register[1..].parse().ok()?)));
    let (letter, index) =
        found.ok_or_else(|| format!("invalid register '{}'; one such as t3 is expected", values[0]))?;
    let (space, slot) = (number(values[1], "register space")?, slot(&values[2..])?);
    to.vulkan.register_bindings.push(RegisterBinding { letter, number: index, space, slot });
    Ok(())
}

/// As in DXC, only `-spirv` makes an unknown environment or extension an error.
fn set_environment(to: &mut Arguments, name: &str) -> Result<(), String> {
    match Environment::named(name) {
        Some(environment) => to.vulkan.environment = environment,
        None if to.is_for_spirv => return Err(unknown(name, "-fspv-target-env", Environment::NAMES)),
        None => {}
    }
    Ok(())
}

fn allow_extension(to: &mut Arguments, name: &str) -> Result<(), String> {
    let is_meant = |extension: &&Extension| match name == "KHR" {
        true => extension.name().starts_with("SPV_KHR_"),
        false => extension.name() == name,
    };
    let count = to.vulkan.extensions.len();
    to.vulkan.extensions.extend(Extension::ALL.iter().filter(is_meant));
    let is_unknown = to.is_for_spirv && to.vulkan.extensions.len() == count;
    if is_unknown { Err(unknown(name, "-fspv-extension", Extension::NAMES)) } else { Ok(()) }
}

fn set_location_order(to: &mut Arguments, order: &str) -> Result<(), String> {
    const ORDERS: [&str; 2] = ["alpha", "decl"];
    to.vulkan.sorts_locations = order == "alpha";
    if ORDERS.contains(&order) { Ok(()) } else { Err(unknown(order, "-fvk-stage-io-order", &ORDERS)) }
}

fn set_id_limit(to: &mut Arguments, text: &str) -> Result<(), String> {
    let limit = u32::from_str_radix(text.trim_start_matches("0x"), 16);
    to.vulkan.id_limit = Some(limit.map_err(|_| format!("invalid -fspv-max-id '{text}'; it must be hexadecimal"))?);
    Ok(())
}

/// In DXC this implies `-Zi`, whatever the target.
fn add_debug_information(to: &mut Arguments, kind: &str) -> Result<(), String> {
    const KINDS: [&str; 8] =
        ["file", "source", "line", "tool", "rich", "rich-with-source", "vulkan", "vulkan-with-source"];
    if !KINDS.contains(&kind) {
        return Err(unknown(kind, "-fspv-debug", &KINDS));
    }
    to.options.debug.level = hlslc_debug::Level::Lines;
    to.given.push("-Zi");
    let debug = &mut to.vulkan.debug;
    let is_rich = kind.starts_with("rich") || kind.starts_with("vulkan");
    debug.file |= kind != "tool";
    debug.source |= kind == "line" || kind.ends_with("source");
    debug.line |= kind == "line" || is_rich;
    debug.tool |= kind == "tool";
    debug.rich |= is_rich;
    debug.non_semantic |= kind.starts_with("vulkan");
    Ok(())
}
