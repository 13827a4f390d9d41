//! Job files: a compute shader, the resources to dispatch it with, and the values to expect.
//!
//! `docs/running-shaders.md` defines the format. Nothing here touches the file system.

mod bindings;
mod format;
mod parse;
mod sampler;
mod storage;

use std::fmt;

use hlslc_dxil::{Module, Resources, Stage};
pub use hlslc_toml_reader::Error as JobError;
use hlslc_toml_reader::Result;

use self::bindings::Bindings;
use self::sampler::Sampler;
use self::storage::Storage;
use crate::{Finding, Machine, Program, Settings, Slot};

/// Reads a file that a job names.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> std::io::Result<Vec<u8>>;

#[derive(Clone, Debug)]
pub enum Shader {
    /// The path of a source file or a container.
    File(String),
    /// Source in the job file itself, after enough empty lines to keep that file's line numbers.
    Source(String),
}

#[derive(Clone, Debug)]
pub struct Job {
    pub shader: Shader,
    /// DXC's arguments, for a shader given as source.
    pub arguments: Vec<String>,
    groups: [u32; 3],
    /// With the line that asks for it.
    wave_size: Option<(u32, usize)>,
    step_limit: u64,
    /// The codes of the problems that do not fail the job.
    allowed: Vec<String>,
    resources: Vec<(Target, Storage)>,
    samplers: Vec<(Target, Sampler)>,
}

/// How a job names the place of a resource.
#[derive(Clone, Debug)]
struct Target {
    binding: Binding,
    line: usize,
}

#[derive(Clone, Debug)]
enum Binding {
    /// A variable of the shader, with the index of an element if it is an array.
    Name(String),
    Slot(Slot),
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub findings: Vec<Finding>,
    /// The expectations that were not met.
    pub mismatches: Vec<JobError>,
    /// The resources to print, as lines of text.
    pub listing: String,
    /// The resources to save, each with its path.
    pub files: Vec<(String, Vec<u8>)>,
}

impl Target {
    fn error(&self, message: String) -> JobError {
        JobError { line: self.line, message }
    }

    fn resolve(&self, declared: &Resources) -> Result<Slot> {
        let name = match &self.binding {
            Binding::Slot(slot) => return Ok(*slot),
            Binding::Name(name) => name,
        };
        let element = name.strip_suffix(']').and_then(|name| name.rsplit_once('['));
        let (array, index) = element.and_then(|(array, index)| Some((array, index.parse().ok()?))).unwrap_or((name, 0));
        let Some(resource) = declared.iter().find(|resource| resource.name == array) else {
            let names: Vec<_> = declared.iter().map(|resource| format!("`{}`", resource.name)).collect();
            let used = if names.is_empty() { "none".to_owned() } else { names.join(", ") };
            return Err(self.error(format!("the shader uses no resource called `{array}`; it uses {used}")));
        };
        let binding = resource.binding;
        let register = binding.slot.checked_add(index).filter(|_| index < binding.count);
        let register = register.ok_or_else(|| self.error(format!("`{array}` has no element {index}")))?;
        Ok(Slot::register(resource.properties.class, binding.space, register))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.binding {
            Binding::Name(name) => out.write_str(name),
            Binding::Slot(slot) => slot.fmt(out),
        }
    }
}

impl Job {
    pub fn parse(text: &str, read_file: ReadFile<'_>) -> Result<Job> {
        parse::job(text, read_file)
    }

    /// Dispatches `program`. `declared` gives the names of its resources, which a container keeps apart.
    pub fn run(self, program: &Program<'_>, declared: &Resources) -> Result<Report> {
        let settings = Settings {
            wave_size: self.wave_size(program.module())?,
            step_limit: self.step_limit,
            ..Settings::default()
        };
        let mut bindings = Bindings::new(self.resources, self.samplers, declared)?;
        let mut machine = Machine::new(program, &mut bindings, settings);
        let ending = machine.dispatch(self.groups).err();
        let is_wanted = |finding: &&Finding| !self.allowed.iter().any(|code| code == finding.problem.code());
        let findings = machine.findings().iter().filter(is_wanted).chain(&ending).cloned().collect();
        let mut report = Report { findings, ..Report::default() };
        if ending.is_none() {
            bindings.into_resources().for_each(|(slot, target, storage)| storage.report(slot, &target, &mut report));
        }
        Ok(report)
    }

    fn wave_size(&self, module: &Module) -> Result<u32> {
        let entry = module.entry().filter(|entry| entry.stage() == Stage::Compute);
        let entry =
            entry.ok_or_else(|| JobError { line: 1, message: "a job runs a compute shader (-T cs_6_x)".into() })?;
        match (self.wave_size, entry.wave_size) {
            (Some((size, line)), Some(accepted)) if size < accepted.min || size > accepted.min.max(accepted.max) => {
                Err(JobError { line, message: format!("the shader's [WaveSize] does not accept {size} lanes") })
            }
            (Some((size, _)), _) => Ok(size),
            (None, Some(accepted)) => Ok(accepted.min.max(accepted.preferred).clamp(1, Settings::MAX_WAVE_SIZE)),
            (None, None) => Ok(Settings::default().wave_size),
        }
    }
}
