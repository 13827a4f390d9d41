//! Ends a run: shows its messages and writes its outputs.

use hlslc::{Arguments, Compilation};

use crate::files::{self, Inputs};
use crate::{Failure, Outputs, Request, Style, add_reports, time_report};

/// `includes` are the files that a depfile lists after the input.
pub fn compiled(
    request: &Request,
    compilation: &Compilation,
    includes: &[String],
    inputs: &Inputs,
) -> Result<(), Failure> {
    let made = compilation.output.as_ref().ok_or(Failure::Shown).and_then(|output| request.outputs(output, includes));
    outcome(&request.arguments, Some(compilation), made, inputs)
}

/// Writes what has been `made`. After a failure there are still the messages and the reports.
pub fn outcome(
    arguments: &Arguments,
    compilation: Option<&Compilation>,
    made: Result<Outputs, Failure>,
    inputs: &Inputs,
) -> Result<(), Failure> {
    let Delivery { mut messages, outputs, failure } = Delivery::new(arguments, compilation, made);
    if arguments.paths.errors.is_none() {
        files::complain(&std::mem::take(&mut messages));
    }
    inputs.write(outputs).inspect_err(|_| files::complain(&messages))?;
    failure.map_or(Ok(()), Err)
}

/// All that a run has to show and write.
pub struct Delivery {
    /// With `-Fe` they are among the outputs too.
    pub messages: String,
    pub outputs: Outputs,
    pub failure: Option<Failure>,
}

impl Delivery {
    pub fn new(arguments: &Arguments, compilation: Option<&Compilation>, made: Result<Outputs, Failure>) -> Delivery {
        let mut messages = compilation.map(|compilation| messages(arguments, compilation)).unwrap_or_default();
        let (mut outputs, failure) = match made {
            Ok(outputs) => (outputs, None),
            Err(Failure::Located(text)) => {
                messages += &text;
                (Outputs::default(), Some(Failure::Shown))
            }
            Err(failure) => (Outputs::default(), Some(failure)),
        };
        compilation.inspect(|compilation| add_reports(arguments, compilation, &mut outputs));
        outputs.add(arguments.paths.errors.as_deref(), messages.as_bytes());
        if failure.is_some() && !outputs.is_empty() {
            outputs.withheld = arguments.products().map(str::to_owned).collect();
        }
        Delivery { messages, outputs, failure }
    }
}

fn messages(arguments: &Arguments, compilation: &Compilation) -> String {
    let mut text = String::new();
    if !compilation.diagnostics.is_empty() {
        let style = Style::of(arguments);
        text.extend(compilation.diagnostics.iter().map(|diagnostic| style.render(diagnostic)));
    }
    if arguments.has("--time-report") {
        text += &time_report(compilation);
    }
    text
}
