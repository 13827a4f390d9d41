//! Job files: a compute or pixel shader, the resources to run it with, and the values to expect.
//!
//! `docs/running-shaders.md` defines the format. Nothing here touches the file system.

mod bindings;
mod contents;
mod fields;
mod format;
mod parse;
mod picture;
mod pixels;
mod results;
mod sampler;
mod storage;

use hlslc_dxil::{EntryPoint, Resources, Stage};
pub use hlslc_toml_reader::Error as JobError;
use hlslc_toml_reader::{Document, Item, Result};

pub use self::bindings::Bindings;
use self::fields::Layout;
use self::pixels::{Canvas, Tiling};
use crate::{Finding, Host, Machine, Program, Settings, Slot};

/// Reads a file that a job names.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> std::io::Result<Vec<u8>>;

#[derive(Clone, Debug)]
pub enum Shader {
    /// The path of a source file or a container.
    File(String),
    /// Source in the job file itself, after enough empty lines to keep that file's line numbers.
    Source(String),
}

pub struct Job<'a> {
    pub shader: Shader,
    /// The profile, unless `arguments` have another.
    pub profile: &'static str,
    /// DXC's arguments, for a shader given as source.
    pub arguments: Vec<String>,
    groups: [u32; 3],
    /// With the line that asks for it.
    wave_size: Option<(u32, usize)>,
    step_limit: u64,
    /// The codes of the problems that do not fail the job.
    allowed: Vec<String>,
    /// The resources are read from it once the shader has given their types.
    document: Document<'a>,
}

/// The names and types of a shader's resources, which a container keeps apart from its code.
#[derive(Clone, Copy)]
pub struct Declared<'a> {
    pub resources: &'a Resources,
    pub buffers: &'a [hlslc_reflect::Buffer],
}

/// How a job names the place of a resource.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{binding}")]
struct Target {
    binding: Binding,
    line: usize,
}

#[derive(Clone, Debug, derive_more::Display)]
enum Binding {
    /// A variable of the shader, with the index of an element if it is an array.
    Name(String),
    Slot(Slot),
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// Each with its thread or pixel, in words.
    pub findings: Vec<(Finding, String)>,
    /// Values that the shader takes for other numbers than the job wrote. They do not fail it.
    pub warnings: Vec<JobError>,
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

impl Declared<'_> {
    fn layout_at(self, slot: Slot) -> Option<Layout> {
        let resource = self.resources.iter().find(|resource| {
            let at = |index| Slot::register(resource.properties.class, resource.binding.space, index);
            (at(resource.binding.slot)..=at(resource.binding.last_slot())).contains(&slot)
        })?;
        let is_structured = resource.properties.kind == hlslc_dxil::ResourceKind::StructuredBuffer;
        let mut named = self.buffers.iter().filter(|buffer| buffer.name.trim_end_matches("[0]") == resource.name);
        Layout::of(named.find(|buffer| (buffer.kind == hlslc_reflect::BufferKind::Structured) == is_structured)?)
    }
}

impl Job<'_> {
    pub fn run(&self, program: &Program<'_>, mut bindings: Bindings<'_>, read_file: ReadFile<'_>) -> Result<Report> {
        let root = parse::root(&self.document)?;
        let targets = parse::targets(&root, bindings.first_size(), read_file)?;
        let size = targets.first().and_then(|(_, storage)| storage.image).map(|image| [image.size[0], image.size[1]]);
        let stage = if size.is_some() { Stage::Pixel } else { Stage::Compute };
        let entry = program.module().entry().filter(|entry| entry.stage() == stage).ok_or_else(|| {
            root.error("a job runs a compute shader (-T cs_6_x), or a pixel shader (-T ps_6_x) if it has a [[target]]")
        })?;
        let settings =
            Settings { wave_size: self.wave_size(entry)?, step_limit: self.step_limit, ..Settings::default() };
        let mut report = Report { warnings: bindings.warnings(), ..Report::default() };
        let Some(size) = size else {
            root.get("inputs").map_or(Ok(()), |item| Err(item.error("is for a pixel shader, with a [[target]]")))?;
            let who = |finding: &Finding| format!("thread {} of group {:?}", finding.thread, finding.group);
            if self.execute(program, &mut bindings, settings, |it| it.dispatch(self.groups), who, &mut report) {
                bindings.report(&mut report);
            }
            return Ok(report);
        };
        let tiling = Tiling { size, wave_size: settings.wave_size };
        let mut canvas = Canvas::new(bindings, targets, root.read("inputs", Item::table)?, entry, tiling)?;
        let who = |finding: &Finding| format!("pixel {:?}", tiling.pixel(finding.group, finding.thread));
        if self.execute(program, &mut canvas, settings, |it| tiling.draw(it, entry), who, &mut report) {
            canvas.bindings.report(&mut report);
            canvas.targets.into_iter().for_each(|(target, storage)| storage.report(&target, true, &mut report));
        }
        Ok(report)
    }

    /// Reports the findings of `run`, and says whether it came to its end.
    fn execute(
        &self,
        program: &Program<'_>,
        host: &mut dyn Host,
        settings: Settings,
        run: impl FnOnce(&mut Machine<'_>) -> std::result::Result<(), Finding>,
        who: impl Fn(&Finding) -> String,
        report: &mut Report,
    ) -> bool {
        let mut machine = Machine::new(program, host, settings);
        let ending = run(&mut machine).err();
        let is_wanted = |finding: &&Finding| !self.allowed.iter().any(|code| code == finding.problem.code());
        let findings = machine.findings().iter().filter(is_wanted).chain(&ending);
        report.findings.extend(findings.map(|finding| (finding.clone(), who(finding))));
        ending.is_none()
    }

    fn wave_size(&self, entry: &EntryPoint) -> Result<u32> {
        match (self.wave_size, entry.wave_size) {
            (Some((size, line)), Some(accepted)) if size < accepted.min || size > accepted.min.max(accepted.max) => {
                Err(JobError { line, message: format!("the shader's [WaveSize] does not accept {size} lanes") })
            }
            (Some((size, _)), _) => Ok(size),
            (None, Some(accepted)) => {
                Ok(accepted.min.max(accepted.preferred).clamp(parse::MIN_WAVE_SIZE, Settings::MAX_WAVE_SIZE))
            }
            (None, None) => Ok(Settings::default().wave_size),
        }
    }
}
