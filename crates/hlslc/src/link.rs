//! The entry point of linking.

use crate::compile::conclude;
use crate::{Compilation, Options};

/// Links libraries into a shader, or into one library.
///
/// Each is a container, from this compiler or from DXC, with the name that diagnostics call it by. The profile of
/// `options` says what to make, and for a shader its entry point names a function with a `[shader(...)]` attribute.
///
/// ```
/// use hlslc::{FileSystem, Options};
///
/// let options = Options::from_arguments(["-T", "lib_6_6"])?;
/// let library = |source: &str| hlslc::compile("a.hlsl", source.into(), &options, &FileSystem).into_result();
/// let color = library("export float4 color() { return float4(1, 0.5, 0, 1); }")?;
/// let shader = library(r#"float4 color(); [shader("pixel")] float4 main() : SV_Target { return color(); }"#)?;
///
/// let options = Options::from_arguments(["-T", "ps_6_6", "-E", "main"])?;
/// let linked = hlslc::link(&[("color", &color.object), ("shader", &shader.object)], &options).into_result()?;
/// assert!(linked.object.starts_with(b"DXBC"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn link(libraries: &[(&str, &[u8])], options: &Options) -> Compilation {
    conclude(options, |pipeline| pipeline.link(libraries))
}
