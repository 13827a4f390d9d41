//! Ways to reach a compiler that is another program.

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{fs, thread};

use tempfile::TempDir;

const SOURCE: &str = "program.hlsl";
const OUTPUT: &str = "program.dxil";
const SERVER_PATIENCE: Duration = Duration::from_secs(120);

/// A container, or the messages that refuse it.
pub type Compiled = Result<Vec<u8>, String>;

/// Something that takes DXC's arguments.
pub trait Compiler {
    fn compile(&self, source: &str, arguments: &[&str]) -> Compiled;

    fn link(&self, _libraries: &[Vec<u8>], _arguments: &[&str]) -> Compiled {
        Err("error: this compiler cannot link".into())
    }
}

impl<F: Fn(&str, &[&str]) -> Compiled> Compiler for F {
    fn compile(&self, source: &str, arguments: &[&str]) -> Compiled {
        self(source, arguments)
    }
}

/// A command line, split at spaces, and a folder for its files.
pub(crate) struct Tool {
    line: String,
    pub folder: TempDir,
}

impl Tool {
    pub fn new(line: &str) -> io::Result<Tool> {
        Ok(Tool { line: line.to_owned(), folder: TempDir::new()? })
    }

    pub fn command(&self) -> Command {
        let mut words = self.line.split_whitespace();
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        command
    }

    pub fn describe(&self, error: io::Error) -> String {
        format!("error: {}: {error}", self.line)
    }

    pub fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    /// Writes a file in the folder, and gives its path.
    pub fn write(&self, name: &str, contents: &[u8]) -> Result<String, String> {
        let path = self.path(name);
        fs::write(&path, contents).map(|()| path).map_err(|error| self.describe(error))
    }

    pub fn read(&self, name: &str) -> Compiled {
        fs::read(self.path(name)).map_err(|error| self.describe(error))
    }

    /// Runs a command to its end, which is an error unless it succeeds.
    pub fn finish(&self, command: &mut Command) -> Result<(), String> {
        let reply = command.output().map_err(|error| self.describe(error))?;
        if reply.status.success() {
            Ok(())
        } else {
            Err(format!("{}{}", String::from_utf8_lossy(&reply.stderr), reply.status))
        }
    }
}

/// A program that is called as `COMMAND FILE ARGUMENTS... -Fo OUT`.
pub struct CommandCompiler(Tool);

impl CommandCompiler {
    pub fn new(command: &str) -> io::Result<CommandCompiler> {
        Tool::new(command).map(CommandCompiler)
    }

    fn run(&self, inputs: &[&str], arguments: &[&str]) -> Compiled {
        let tool = &self.0;
        tool.finish(tool.command().args(inputs).args(arguments).args(["-Fo", &tool.path(OUTPUT)]))?;
        tool.read(OUTPUT)
    }
}

impl Compiler for CommandCompiler {
    fn compile(&self, source: &str, arguments: &[&str]) -> Compiled {
        self.run(&[&self.0.write(SOURCE, source.as_bytes())?], arguments)
    }

    fn link(&self, libraries: &[Vec<u8>], arguments: &[&str]) -> Compiled {
        let write = |(number, library): (usize, &Vec<u8>)| self.0.write(&format!("{number}.dxil"), library);
        let paths: Vec<_> = libraries.iter().enumerate().map(write).collect::<Result<_, _>>()?;
        self.run(&["-link", &paths.join(";")], arguments)
    }
}

/// A program that stays, and compiles one file for each line of its input. It starts again after a crash or a hang.
///
/// A request is `FOLDER`, `compile`, `FILE` and the arguments, with tabs between them. A reply is a line that begins
/// with four numbers, and then bytes: the status, and the lengths of a text, of the messages and of the container.
pub struct ServedCompiler {
    tool: Tool,
    server: RefCell<Option<Server>>,
}

struct Server {
    process: Child,
    replies: Receiver<Compiled>,
}

impl Server {
    fn start(tool: &Tool) -> io::Result<Server> {
        let mut process = tool.command().stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut output = BufReader::new(process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?);
        let (sender, replies) = mpsc::channel();
        thread::spawn(move || std::iter::from_fn(|| read_reply(&mut output)).try_for_each(|reply| sender.send(reply)));
        Ok(Server { process, replies })
    }

    fn ask(&mut self, request: &str) -> io::Result<Compiled> {
        self.process.stdin.as_mut().ok_or(io::ErrorKind::BrokenPipe)?.write_all(request.as_bytes())?;
        self.replies.recv_timeout(SERVER_PATIENCE).map_err(|_| io::Error::other("crashed or timed out"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read_reply(output: &mut impl BufRead) -> Option<Compiled> {
    let mut header = String::new();
    output.read_line(&mut header).ok()?;
    let mut numbers = header.split_whitespace().map(|number| number.parse::<u64>().ok());
    let status = numbers.next()??;
    let mut part = || {
        let (length, mut bytes) = (numbers.next()??, Vec::new());
        (output.take(length).read_to_end(&mut bytes).ok()? as u64 == length).then_some(bytes)
    };
    let (_text, messages, container) = (part()?, part()?, part()?);
    Some(if status == 0 { Ok(container) } else { Err(String::from_utf8_lossy(&messages).into_owned()) })
}

impl ServedCompiler {
    pub fn new(command: &str) -> io::Result<ServedCompiler> {
        Ok(ServedCompiler { tool: Tool::new(command)?, server: RefCell::default() })
    }
}

impl Compiler for ServedCompiler {
    fn compile(&self, source: &str, arguments: &[&str]) -> Compiled {
        self.tool.write(SOURCE, source.as_bytes())?;
        let request = format!("{}\tcompile\t{SOURCE}\t{}\n", self.tool.folder.path().display(), arguments.join("\t"));
        let failed = |error| self.tool.describe(error);
        let mut server = self.server.take().map_or_else(|| Server::start(&self.tool), Ok).map_err(failed)?;
        let reply = server.ask(&request).map_err(failed)?;
        self.server.replace(Some(server));
        reply
    }
}
