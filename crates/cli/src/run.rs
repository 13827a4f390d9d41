//! `--run`: runs the shader of a job file on the CPU.

use std::path::Path;

use hlslc::reflect::Reflection;
use hlslc::{Arguments, Compilation, FileProvider};
use hlslc_container::Container;
use hlslc_driver::command::deliver;
use hlslc_driver::files::{self, Inputs};
use hlslc_driver::{Failure, Outputs};
use hlslc_dxil::{Module, Resources};
use hlslc_interp::job::{Declared, Job, JobError, Shader};
use hlslc_interp::{Finding, Program, Site};

pub const CONTAINER_MAGIC: &[u8] = b"DXBC";

/// `words` are the whole command line.
pub fn run(arguments: &Arguments, words: &[String], inputs: &Inputs) -> Result<(), Failure> {
    let file = JobFile { path: files::input_path(arguments)?, inputs };
    let text = hlslc::decode(inputs.load(file.path)?);
    let job = Job::parse(&text).map_err(|error| file.refuse(&error))?;
    let (name, bytes) = match &job.shader {
        Shader::File(path) => (file.beside(path), inputs.load(&file.beside(path))?),
        Shader::Source(source) => (file.path.to_owned(), source.clone().into_bytes()),
    };
    if bytes.starts_with(CONTAINER_MAGIC) {
        let (module, named, reflection) = load(&bytes).map_err(|error| format!("{name}: {error}"))?;
        let declared = Declared { resources: &named, buffers: &reflection.resources().buffers };
        return file.dispatch(&job, &module, declared, arguments, None);
    }
    let given = job.arguments.iter().chain(words).map(String::as_str).filter(|&word| word != "--run");
    let arguments = Arguments::parse(["-T", job.profile].into_iter().chain(given))?;
    let compilation = hlslc::compile(&name, bytes, &arguments.options, inputs);
    let Some(output) = &compilation.output else {
        return deliver::outcome(&arguments, Some(&compilation), Err(Failure::Shown), inputs);
    };
    let module = output.module.as_ref().ok_or("these arguments give no shader to run")?;
    let reflection = output.reflect()?;
    let declared = Declared { resources: &module.resources, buffers: &reflection.resources().buffers };
    file.dispatch(&job, module, declared, &arguments, Some(&compilation))
}

/// The code of a container, its resources with their names if it has them, and their types.
fn load(bytes: &[u8]) -> Result<(Module, Resources, Reflection), Box<dyn std::error::Error>> {
    let container = Container::parse(bytes)?;
    let module = container.module()?;
    hlslc_dxil::llvm::verify(&module.llvm)?;
    let declared = container.reflection_module()?.map_or_else(|| module.resources.clone(), |named| named.resources);
    Ok((module, declared, Reflection::of_container(bytes)?))
}

struct JobFile<'a> {
    path: &'a str,
    inputs: &'a Inputs,
}

impl JobFile<'_> {
    /// A job's paths are relative to its own folder.
    fn beside(&self, path: &str) -> String {
        Path::new(self.path).with_file_name("").join(path).to_string_lossy().into_owned()
    }

    fn message(&self, error: &JobError) -> String {
        format!("{}:{error}\n", self.path)
    }

    fn refuse(&self, error: &JobError) -> Failure {
        Failure::Located(self.message(error))
    }

    fn dispatch(
        &self,
        job: &Job<'_>,
        module: &Module,
        declared: Declared<'_>,
        arguments: &Arguments,
        source: Option<&Compilation>,
    ) -> Result<(), Failure> {
        let program = Program::new(module);
        let read_file = &|path: &str| self.inputs.read(&self.beside(path));
        let report = match job.bind(declared, read_file).and_then(|bound| job.run(&program, bound, read_file)) {
            Ok(report) => report,
            Err(error) => return deliver::outcome(arguments, source, Err(self.refuse(&error)), self.inputs),
        };
        for JobError { line, message } in &report.warnings {
            files::complain(&format!("{}:{line}: warning: {message}\n", self.path));
        }
        let mut outputs = Outputs::default();
        outputs.add(Some(files::STANDARD_STREAM), report.listing.as_bytes());
        for (path, bytes) in &report.files {
            outputs.add(Some(&self.beside(path)), bytes);
        }
        deliver::outcome(arguments, source, Ok(outputs), self.inputs)?;
        let findings = report.findings.iter().map(|(finding, who)| self.describe(finding, who, &program, source));
        let messages: String = findings.chain(report.mismatches.iter().map(|error| self.message(error))).collect();
        if messages.is_empty() { Ok(()) } else { Err(Failure::Located(messages)) }
    }

    /// Gives the place in the source, or else the instruction.
    fn describe(&self, finding: &Finding, who: &str, program: &Program<'_>, source: Option<&Compilation>) -> String {
        let line = |site: Site, message: &str| match program.position(site).and_then(|at| source?.locate(at)) {
            Some(at) => format!("{}:{}:{}: {message}\n", at.file, at.line, at.column),
            None => format!("{}: {message}\n  {}\n", self.path, program.text(site)),
        };
        let Finding { problem, site, origin, .. } = finding;
        let error = format!("error: {problem} ({who}) [{}]", problem.code());
        line(*site, &error) + &origin.map_or(String::new(), |origin| line(origin, "note: the value comes from here"))
    }
}
