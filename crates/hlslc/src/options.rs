//! What to compile a source to, and how.

use hlslc_container::{ContainerOptions, WriteOptions};
use hlslc_preprocess::Settings;
use hlslc_source::Code;
use hlslc_source::render::Look;
use hlslc_spec::{Profile, Stage, Version};

use crate::prefix_map::PrefixMap;
use crate::warnings::WarningOptions;
use crate::{ArgumentError, Arguments};

/// What a compilation stops at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Goal {
    Preprocessed,
    RootSignature,
    HighLevel,
    Container,
}

/// The options of one compilation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Whether to produce [`Output::text`](crate::Output::text) as well as the object.
    pub listing: bool,
    /// What the container holds.
    pub container: ContainerOptions,
    pub(crate) goal: Goal,
    pub(crate) language: hlslc_spec::Options,
    pub(crate) preprocessor: Settings,
    pub(crate) warnings: WarningOptions,
    pub(crate) debug: hlslc_debug::Options,
    pub(crate) prefix_map: PrefixMap,
    /// What `--pass` runs on an assembled module.
    pub(crate) passes: Vec<hlslc_opt::Pass>,
    pub(crate) look: Look,
    /// The code and the message of each warning about the command line itself.
    pub(crate) notices: Vec<(Code, String)>,
}

impl Options {
    /// Reads DXC's arguments. Those that name files to write are accepted, and left to the caller.
    ///
    /// ```
    /// let options = hlslc::Options::from_arguments(["/Tcs_6_6", "-E", "blur", "-HV 2021", "-DRADIUS=4"])?;
    /// assert_eq!(options.entry(), "blur");
    /// # Ok::<(), hlslc::ArgumentError>(())
    /// ```
    pub fn from_arguments(arguments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Options, ArgumentError> {
        Arguments::parse(arguments).map(|arguments| arguments.options)
    }

    /// The name of the entry point.
    pub fn entry(&self) -> &str {
        &self.language.entry
    }

    /// The folder that `-Fd` names, with its final slash, to put before [`Output::pdb_name`](crate::Output::pdb_name).
    /// Empty if it names none.
    pub fn pdb_folder(&self) -> &str {
        self.debug.pdb_location().0
    }

    /// For a caller that will not keep [`Output::pdb`](crate::Output::pdb): makes `-Zi` imply `-Qembed_debug`, unless
    /// `-Qstrip_debug` was given.
    pub fn embed_debug_information(&mut self) {
        self.debug.embed = self.debug.level == hlslc_debug::Level::Lines && !self.container.strip_debug;
    }

    /// Has each compilation say that an option has no effect.
    pub(crate) fn ignore(&mut self, reason: String) {
        self.notices.push((Code::IgnoredOption, reason));
    }

    pub(crate) fn write_options(&self) -> WriteOptions<'_> {
        WriteOptions { contents: &self.container, sign: self.language.validates, extra_parts: &[] }
    }

    /// The defaults, with a profile that stands in until `-T` is read.
    pub(crate) fn new() -> Options {
        Options {
            listing: false,
            container: ContainerOptions::default(),
            goal: Goal::Container,
            language: hlslc_spec::Options::new(Profile { stage: Stage::Library, model: Version::new(6, 0) }),
            preprocessor: Settings::default(),
            warnings: WarningOptions::default(),
            debug: hlslc_debug::Options::default(),
            prefix_map: PrefixMap::default(),
            passes: Vec::new(),
            look: Look::default(),
            notices: Vec::new(),
        }
    }
}
