//! Typed options. Each becomes the argument that DXC has for it, so both ways of asking obey the same rules.

use crate::{ArgumentError, Options};

/// The kind of shader to compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// `vs`
    Vertex,
    /// `hs`
    Hull,
    /// `ds`
    Domain,
    /// `gs`
    Geometry,
    /// `ps`
    Pixel,
    /// `cs`
    Compute,
    /// `as`
    Amplification,
    /// `ms`
    Mesh,
    /// `lib`: ray tracing, work graphs and functions to link.
    Library,
}

/// An edition of the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HlslVersion {
    /// `-HV 2016`
    V2016 = 2016,
    /// `-HV 2017`
    V2017 = 2017,
    /// `-HV 2018`
    V2018 = 2018,
    /// `-HV 2021`
    #[default]
    V2021 = 2021,
}

/// What SPIR-V is compiled for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vulkan {
    /// Vulkan 1.0, with SPIR-V 1.0
    #[default]
    V1_0,
    /// Vulkan 1.1, with SPIR-V 1.3
    V1_1,
    /// Vulkan 1.2, with SPIR-V 1.5
    V1_2,
    /// Vulkan 1.3, with SPIR-V 1.6
    V1_3,
}

impl Stage {
    fn prefix(self) -> &'static str {
        match self {
            Stage::Vertex => "vs",
            Stage::Hull => "hs",
            Stage::Domain => "ds",
            Stage::Geometry => "gs",
            Stage::Pixel => "ps",
            Stage::Compute => "cs",
            Stage::Amplification => "as",
            Stage::Mesh => "ms",
            Stage::Library => "lib",
        }
    }
}

/// Gathers [`Options`]. Clone it to make several that have settings in common.
///
/// ```
/// use hlslc::{Options, Stage};
///
/// let common = Options::builder(Stage::Pixel, (6, 6)).entry("shade").include_folder("shaders/include");
/// let with_fog = common.clone().define("FOG", 1).build()?;
/// assert_eq!(with_fog.entry(), "shade");
///
/// let error = Options::builder(Stage::Mesh, (6, 0)).build().unwrap_err();
/// assert!(error.to_string().contains("need shader model 6.5"));
/// # Ok::<(), hlslc::ArgumentError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct OptionsBuilder {
    words: Vec<String>,
    listing: bool,
}

impl Options {
    /// Starts the options for a stage and a shader model, such as `(6, 6)`.
    pub fn builder(stage: Stage, (major, minor): (u8, u8)) -> OptionsBuilder {
        OptionsBuilder { words: vec![format!("-T{}_{major}_{minor}", stage.prefix())], listing: false }
    }
}

impl OptionsBuilder {
    /// The entry point, which is `main` by default (`-E`).
    pub fn entry(self, name: &str) -> Self {
        self.arguments(["-E", name])
    }

    /// Defines a macro (`-D`).
    pub fn define(self, name: &str, value: impl std::fmt::Display) -> Self {
        self.arguments([format!("-D{name}={value}")])
    }

    /// Adds a folder to the search for includes (`-I`).
    pub fn include_folder(self, folder: &str) -> Self {
        self.arguments(["-I", if folder.is_empty() { "." } else { folder }])
    }

    /// The edition of the language (`-HV`).
    pub fn hlsl_version(self, version: HlslVersion) -> Self {
        self.arguments(["-HV".to_owned(), (version as u16).to_string()])
    }

    /// Makes [`Output::object`](crate::Output::object) a SPIR-V module (`-spirv`, `-fspv-target-env`).
    ///
    /// ```
    /// use hlslc::{Options, Stage, Vulkan};
    ///
    /// let options = Options::builder(Stage::Pixel, (6, 6)).spirv(Vulkan::V1_2).build()?;
    /// let source = "float4 main([[vk::location(2)]] float4 color : COLOR) : SV_Target { return color; }";
    /// let output = hlslc::compile("a.hlsl", source.into(), &options, &hlslc::FileSystem).into_result()?;
    /// assert_eq!(output.words().take(2).collect::<Vec<_>>(), [0x0723_0203, 0x0001_0500]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spirv(self, version: Vulkan) -> Self {
        self.arguments(["-spirv".to_owned(), format!("-fspv-target-env=vulkan1.{}", version as u8)])
    }

    /// From 0 to 3, which is the default (`-O`). Levels 1 to 3 give the same code.
    pub fn optimization_level(self, level: u8) -> Self {
        self.arguments([format!("-O{level}")])
    }

    /// Makes `half` and the min-precision types 16 bits wide (`-enable-16bit-types`).
    pub fn native_16bit_types(self) -> Self {
        self.arguments(["-enable-16bit-types"])
    }

    /// Stores matrices by row, unless the source says otherwise (`-Zpr`).
    pub fn row_major_matrices(self) -> Self {
        self.arguments(["-Zpr"])
    }

    /// Produces [`Output::pdb`](crate::Output::pdb) (`-Zi`).
    pub fn debug_information(self) -> Self {
        self.arguments(["-Zi"])
    }

    /// Makes every warning an error (`-WX`).
    pub fn warnings_as_errors(self) -> Self {
        self.arguments(["-WX"])
    }

    /// Produces [`Output::text`](crate::Output::text).
    pub fn listing(self) -> Self {
        OptionsBuilder { listing: true, ..self }
    }

    /// Adds any of DXC's arguments.
    pub fn arguments(mut self, words: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.words.extend(words.into_iter().map(Into::into));
        self
    }

    /// Fails if a setting is invalid, or two conflict.
    pub fn build(self) -> Result<Options, ArgumentError> {
        Options::from_arguments(self.words).map(|options| Options { listing: self.listing, ..options })
    }
}
