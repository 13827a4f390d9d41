//! What debug information to make, and where to put it.

/// How much to record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Level {
    /// At most the name of a PDB.
    #[default]
    None,
    /// `-Zs`: the sources and arguments, from which a tool can compile the rest.
    Sources,
    /// `-Zi`: lines, types and variables too.
    Lines,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub level: Level,
    /// `-Qembed_debug`: the container holds the debug module.
    pub embed: bool,
    /// `-Qsource_in_debug_module`: the PDB keeps the sources in its module, not in a part of their own.
    pub sources_in_module: bool,
    /// `-Qpdb_in_private`: the container holds the PDB as private data.
    pub pdb_in_private_data: bool,
    /// `-Zss`: the shader hash covers the sources and arguments.
    pub hash_sources: bool,
    /// `-Zsb`: the container names a PDB even if none is made.
    pub always_name: bool,
    /// `-Fd`: a file, or a folder if it ends with a slash.
    pub path: Option<String>,
    /// The command line, without the input file.
    pub arguments: Vec<Argument>,
}

impl Options {
    /// Whether the container differs from that of a plain compilation.
    pub fn is_wanted(&self) -> bool {
        self.level != Level::None || self.always_name || self.path.is_some()
    }

    /// The folder that `-Fd` names, and the file. Either or both are empty.
    pub fn pdb_location(&self) -> (&str, &str) {
        let path = self.path.as_deref().unwrap_or_default();
        if path.ends_with(['/', '\\']) { (path, "") } else { ("", path) }
    }
}

/// A flag and its value.
#[derive(Clone, Debug)]
pub struct Argument {
    /// Without dashes. Empty for the second and later values of a flag.
    pub name: String,
    /// Empty if the flag takes none.
    pub value: String,
}

impl Argument {
    /// As on a command line.
    pub fn words(&self) -> impl Iterator<Item = String> + use<> {
        let flag = (!self.name.is_empty()).then(|| format!("-{}", self.name));
        flag.into_iter().chain((!self.value.is_empty()).then(|| self.value.clone()))
    }
}
