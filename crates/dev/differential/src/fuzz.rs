//! Compiles a generated program in several forms that must agree, and shrinks it if they do not.

use hlslc_compare::{Inputs, Run, exact_difference, load, run_exactly};

use crate::device::Descriptor;
use crate::generate::{KNOWN_INPUTS, PARTS};
use crate::{Compiled, Compiler, Device, Feature, Shader, Spelling, Validator, generate, vulkan};

/// The newest shader model that keeps vectors as scalars. DXC's own code for whole vectors is often wrong.
const LAST_SCALAR_MODEL: u8 = 8;

/// A way to compile a program, which must not change what it computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Plain,
    Default,
    KnownInputs,
    Unoptimised,
    NoShortcuts,
    /// As two libraries, for a program that can be split.
    Linked,
    /// These two need a device to run.
    Spirv,
    UnoptimisedSpirv,
}

impl Form {
    pub const NAMES: [(&str, Form); 8] = [
        ("plain", Form::Plain),
        ("default", Form::Default),
        ("known-inputs", Form::KnownInputs),
        ("unoptimised", Form::Unoptimised),
        ("no-shortcuts", Form::NoShortcuts),
        ("linked", Form::Linked),
        ("spirv", Form::Spirv),
        ("unoptimised-spirv", Form::UnoptimisedSpirv),
    ];

    pub fn name(self) -> &'static str {
        Form::NAMES[self as usize].0
    }

    fn suits(self, shader: &Shader) -> bool {
        match self {
            Form::Linked => shader.dialect.has(Feature::Linking),
            // The two targets evaluate arguments in different orders.
            Form::Spirv | Form::UnoptimisedSpirv => !shader.dialect.has(Feature::Order),
            _ => true,
        }
    }

    fn compile(self, compiler: &dyn Compiler, shader: &Shader) -> Compiled {
        let (spelling, model) = match self {
            Form::Plain => (Spelling::Plain, shader.dialect.model.min(LAST_SCALAR_MODEL)),
            _ => (Spelling::Full, shader.dialect.model),
        };
        let (source, profile, dialect) = (shader.source(spelling), format!("cs_6_{model}"), shader.dialect.arguments());
        let compile =
            |profile: &str, more: &[&str]| compiler.compile(&source, &[&["-T", profile], &dialect[..], more].concat());
        match self {
            Form::Plain | Form::Default => compile(&profile, &[]),
            Form::KnownInputs => compile(&profile, &[KNOWN_INPUTS]),
            Form::Unoptimised => compile(&profile, &["-Od"]),
            Form::NoShortcuts => compile(&profile, &["--no-shortcuts"]),
            Form::Spirv | Form::UnoptimisedSpirv => {
                let arguments = vulkan::arguments(&source);
                let level = (self == Form::UnoptimisedSpirv).then_some("-Od");
                compile(&profile, &arguments.iter().map(String::as_str).chain(level).collect::<Vec<_>>())
            }
            Form::Linked => {
                let libraries = PARTS.iter().map(|part| compile(&format!("lib_6_{model}"), &[part]));
                compiler.link(&libraries.collect::<Result<Vec<_>, _>>()?, &["-T", &profile, "-E", "main"])
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Fuzzer<'a> {
    pub subject: &'a dyn Compiler,
    /// Another compiler for the baseline. Without one, or if it gives no defined result, the subject compiles that too.
    pub reference: Option<&'a dyn Compiler>,
    /// Also runs the subject's default form, and its SPIR-V.
    pub device: Option<&'a Device>,
    pub validator: Option<&'a Validator>,
    pub forms: &'a [Form],
    pub excluded: &'a [Feature],
}

/// What the forms of a program agreed with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Agreement {
    Reference,
    /// Only one another, with the reason if there is a reference.
    Subject(Option<String>),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub seed: u64,
    pub form: Form,
    pub description: String,
    pub shader: Shader,
    kind: Kind,
    is_by_reference: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    /// With the gist of the messages.
    Refused(String),
    Differs,
    /// The interpreter agrees with the baseline, but the device does not.
    DiffersOnDevice,
}

impl Fault {
    /// The line of the description that says most.
    pub fn summary(&self) -> &str {
        first_error(&self.description)
    }
}

impl Fuzzer<'_> {
    /// Checks the program of `seed`.
    pub fn check(&self, seed: u64) -> Result<Agreement, Box<Fault>> {
        let shader = generate(seed, self.excluded);
        match self.reference.map(|reference| self.against(reference, seed, &shader)) {
            Some(Ok(fault)) => {
                fault.map_or(Ok(Agreement::Reference), |fault| Err(Box::new(Fault { is_by_reference: true, ..fault })))
            }
            reason => match self.alone(seed, &shader) {
                Some(fault) => Err(Box::new(fault)),
                None => {
                    Ok(Agreement::Subject(reason.and_then(Result::err).map(|reason| first_error(&reason).to_owned())))
                }
            },
        }
    }

    /// The same fault in a program from which no part can go.
    pub fn shrink(&self, fault: &Fault) -> Fault {
        let device = self.device.filter(|_| fault.kind == Kind::DiffersOnDevice);
        let fuzzer = Fuzzer { forms: &[fault.form], device, ..*self };
        let is_alike = |found: &Fault| found.kind == fault.kind && found.form == fault.form;
        // The subject is far faster, and refuses most of what shrinking tries.
        let needs_reference =
            fault.is_by_reference && !fuzzer.alone(fault.seed, &fault.shader).is_some_and(|it| is_alike(&it));
        let find = |shader: &Shader| match self.reference.filter(|_| needs_reference) {
            Some(_) if fault.kind == Kind::Differs && fault.form.compile(self.subject, shader).is_err() => None,
            Some(reference) => fuzzer.against(reference, fault.seed, shader).ok()?,
            None => fuzzer.alone(fault.seed, shader),
        };
        let mut smallest = fault.clone();
        fault.shader.template.clone().shrink(|template| {
            let shader = Shader { template: template.clone(), dialect: fault.shader.dialect.clone() };
            find(&shader).filter(is_alike).map(|found| smallest = found).is_some()
        });
        smallest
    }

    fn alone(&self, seed: u64, shader: &Shader) -> Option<Fault> {
        let others: Vec<_> = self.forms.iter().copied().filter(|&form| form != Form::Plain).collect();
        Fuzzer { forms: &others, ..*self }.against(self.subject, seed, shader).unwrap_or_else(|description| {
            let kind = Kind::Refused(gist(&description));
            Some(Fault { seed, form: Form::Plain, description, shader: shader.clone(), kind, is_by_reference: false })
        })
    }

    /// The first form that disagrees with the plain one of `baseline`. An error tells why that has no result.
    fn against(&self, baseline: &dyn Compiler, seed: u64, shader: &Shader) -> Result<Option<Fault>, String> {
        let (baseline, inputs) = (load(&Form::Plain.compile(baseline, shader)?)?, Inputs::whole_numbers(seed));
        let expected = run_exactly(&baseline, &inputs)?;
        let mut agreed = Vec::new();
        let mut forms = self.forms.iter().filter(|form| form.suits(shader));
        Ok(forms.find_map(|&form| {
            let (kind, description) = self.judge(form, shader, &inputs, &expected, &mut agreed).err()?;
            Some(Fault { seed, form, description, shader: shader.clone(), kind, is_by_reference: false })
        }))
    }

    /// `agreed` holds the containers that need not run again.
    fn judge(
        &self,
        form: Form,
        shader: &Shader,
        inputs: &Inputs,
        expected: &Run<'_>,
        agreed: &mut Vec<Vec<u8>>,
    ) -> Result<(), (Kind, String)> {
        let refused = |messages: String| (Kind::Refused(gist(&messages)), messages);
        let container = form.compile(self.subject, shader).map_err(refused)?;
        let on_device = |difference| (Kind::DiffersOnDevice, format!("on the device: {difference}"));
        if matches!(form, Form::Spirv | Form::UnoptimisedSpirv) {
            self.validator.map_or(Ok(()), |validator| validator.check(&container)).map_err(refused)?;
            let descriptors = vulkan::descriptors(&shader.source(Spelling::Full));
            let run = |device: &Device| device.check(&container, &descriptors, inputs, expected);
            return self.device.map_or(Ok(()), run).map_err(on_device);
        }
        // dxil-spirv cannot pass every pointer to a function.
        let device = self.device.filter(|_| form == Form::Default && !shader.dialect.has(Feature::NoInline));
        if agreed.contains(&container) && device.is_none() {
            return Ok(());
        }
        let module = load(&container).map_err(refused)?;
        let difference = run_exactly(&module, inputs).map_or_else(Some, |actual| exact_difference(expected, &actual));
        if let Some(difference) = difference {
            return Err((Kind::Differs, difference));
        }
        let run = |device: &Device| device.check(&container, &Descriptor::all_of(&module), inputs, expected);
        device.map_or(Ok(()), run).map_err(on_device)?;
        agreed.push(container);
        Ok(())
    }
}

fn first_error(messages: &str) -> &str {
    let is_error =
        |line: &&str| line.contains("error") && !line.ends_with("validation errors") || line.contains("panicked");
    messages.lines().find(is_error).unwrap_or(messages.trim_end())
}

/// The first error among a compiler's messages, without the numbers that shrinking changes.
fn gist(messages: &str) -> String {
    first_error(messages).replace(|character: char| character.is_ascii_digit(), "")
}
