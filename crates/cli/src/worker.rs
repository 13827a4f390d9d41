//! `--persistent-worker`: compiles for Bazel, in one session, over its JSON protocol for multiplex workers.

use std::collections::HashSet;
use std::io::{self, BufReader};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread;

use hlslc::{Action, Arguments, FileProvider, Session};
use hlslc_driver::command::deliver::Delivery;
use hlslc_driver::command::sparing_sources;
use hlslc_driver::files::{self, Inputs};
use hlslc_driver::{Failure, Request, response_file};
use serde_json::{Deserializer, Value, json};

/// Answers requests until standard input ends. `words`, the command line, come before the arguments of each.
pub fn serve(words: &[String], inputs: &Inputs) -> Result<(), Failure> {
    let response_files = &inputs.paths().clone();
    let (session, common) = (&Session::new(), &Arguments::without_batch_flags(words));
    let requests = Mutex::new(Deserializer::from_reader(BufReader::new(io::stdin())).into_iter::<Value>());
    let work = || -> Result<(), Failure> {
        let next = || requests.lock().ok()?.next();
        while let Some(request) = next() {
            let request = request.map_err(|error| format!("a work request is not JSON: {error}"))?;
            // Each request is answered in full, which the protocol allows after it has been cancelled.
            if request["cancel"] != true {
                files::print(&format!("{}\n", answer(&request, common, response_files, session)))?;
            }
        }
        Ok(())
    };
    hlslc_batch::on_threads(thread::available_parallelism().map_or(1, NonZeroUsize::get), work).into_iter().collect()
}

fn answer(request: &Value, common: &[String], response_files: &[String], session: &Session) -> Value {
    let list = |name: &str| request[name].as_array().into_iter().flatten();
    let declared = list("inputs").filter_map(|input| input["path"].as_str());
    let files = Declared { paths: declared.clone().map(files::without_dots).collect(), inputs: Inputs::default() };
    declared.chain(response_files.iter().map(String::as_str)).for_each(|path| files.inputs.protect(path));
    let words = common.iter().map(String::as_str).chain(list("arguments").filter_map(Value::as_str));
    let mut output = String::new();
    // A request that got no answer would leave Bazel waiting.
    let work =
        std::panic::AssertUnwindSafe(|| compile(words.map(str::to_owned).collect(), session, &files, &mut output));
    let outcome = std::panic::catch_unwind(work).unwrap_or_else(|_| Err("internal error; see the worker's log".into()));
    let status = u8::from(outcome.is_err());
    output.extend(outcome.err().map(Failure::into_text));
    json!({ "requestId": request["requestId"].as_i64().unwrap_or_default(), "exitCode": status, "output": output })
}

/// What a process of its own would print is added to `shown`.
fn compile(words: Vec<String>, session: &Session, files: &Declared, shown: &mut String) -> Result<(), Failure> {
    // Not `Inputs::load`, as standard input holds the requests.
    let read_with = |files: &dyn FileProvider, path: &str| files.read(path).map_err(|it| files::unreadable(path, &it));
    let arguments = Arguments::parse(response_file::expand(words, &|path| read_with(&files.inputs, path))?)?;
    if !matches!(arguments.action, Action::Compile | Action::Preprocess | Action::Dependencies) {
        return Err("a worker only compiles and preprocesses".into());
    }
    if let Some((stray, input)) = arguments.stray_words.first().zip(arguments.input.as_ref()) {
        return Err(format!("a request takes one source, not both '{stray}' and '{input}'").into());
    }
    let request = Request::new(arguments, &|path| read_with(files, path))?;
    let Request { arguments, input, .. } = &request;
    let compile = |source| session.compile(input, source, &arguments.options, files);
    let compilation = sparing_sources(&request, &files.inputs, || read_with(files, input), compile)?;
    let made = compilation.output.as_ref().ok_or(Failure::Shown);
    let made = made.and_then(|output| request.outputs(output, &compilation.includes));
    let Delivery { messages, outputs, failure } = Delivery::new(arguments, Some(&compilation), made);
    if arguments.paths.errors.is_none() {
        *shown += &messages;
    }
    let mut outputs = outputs.approve(&files.inputs.paths())?;
    *shown += &String::from_utf8_lossy(&outputs.take_standard_streams());
    outputs.write()?;
    failure.map_or(Ok(()), Err)
}

/// Hides all files but the inputs of a request, as a sandbox or another machine would. One that lists none sees all.
struct Declared {
    paths: HashSet<PathBuf>,
    inputs: Inputs,
}

impl FileProvider for Declared {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        match self.paths.is_empty() || self.paths.contains(&files::without_dots(path)) {
            true => self.inputs.read(path),
            false => Err(io::Error::new(io::ErrorKind::NotFound, "it is not among the declared inputs")),
        }
    }

    fn list(&self, directory: &str) -> Vec<String> {
        let (mut names, folder) = (self.inputs.list(directory), files::without_dots(directory));
        let leads_to_input = |path: &Path| self.paths.iter().any(|declared| declared.starts_with(path));
        names.retain(|name| self.paths.is_empty() || leads_to_input(&folder.join(name)));
        names
    }
}
