//! The life cycle of a session, and the dispatch of its messages.
//!
//! One thread reads and another does all the work. Documents are checked only while no message waits, so a burst of
//! keystrokes costs one check.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self as notifications, Notification as _};
use lsp_types::request::{self as requests, Request as _};
use lsp_types::{MessageType, PublishDiagnosticsParams, ShowMessageParams, TextDocumentSyncKind, Uri};
use serde_json::{Value, from_value, json};

use crate::project::Settings;
use crate::workspace::Workspace;
use crate::{completion, diagnostics, hover, lookup, paths, signature, structure, transport};

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Starting,
    Running,
    ShutDown,
}

struct Server<W: Write> {
    output: BufWriter<W>,
    state: State,
    workspace: Workspace,
}

type Reply = Result<Value, (ErrorCode, String)>;

/// Serves one client until it says `exit` or its input ends. Returns whether it asked for a shutdown first.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, inbox) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        std::iter::from_fn(|| transport::read(&mut input)).try_for_each(|message| sender.send(message)).is_ok()
    })?;
    let mut server = Server { output: BufWriter::new(output), state: State::Starting, workspace: Workspace::default() };
    loop {
        server.output.flush()?;
        let message = match inbox.try_recv() {
            Err(TryRecvError::Empty) if server.check_one_document()? => continue,
            waiting => waiting.ok().or_else(|| inbox.recv().ok()),
        };
        match message {
            Some(Ok(Message::Request(request))) => server.answer(request)?,
            Some(Ok(Message::Notification(it))) if it.method != notifications::Exit::METHOD => server.take_note(it)?,
            Some(Ok(Message::Response(_))) => {}
            Some(Err(malformed)) => malformed.answer(&mut server.output)?,
            Some(Ok(Message::Notification(_))) | None => return Ok(server.state == State::ShutDown),
        }
    }
}

impl<W: Write> Server<W> {
    fn answer(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let reply = match (self.state, method.as_str()) {
            (State::Starting, requests::Initialize::METHOD) => Ok(self.initialize(&params)?),
            (State::Starting, _) => Err((ErrorCode::ServerNotInitialized, "'initialize' must come first".to_owned())),
            (State::ShutDown, _) | (_, requests::Initialize::METHOD) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for '{method}'")))
            }
            (_, requests::Shutdown::METHOD) => {
                self.state = State::ShutDown;
                Ok(Value::Null)
            }
            _ => survive(|| dispatch(&self.workspace, &method, params))
                .unwrap_or_else(|| Err((ErrorCode::InternalError, format!("internal error in '{method}'")))),
        };
        let response = match reply {
            Ok(result) => Response::new_ok(id, result),
            Err((code, message)) => Response::new_err(id, code as i32, message),
        };
        Message::from(response).write(&mut self.output)
    }

    fn initialize(&mut self, params: &Value) -> io::Result<Value> {
        self.state = State::Running;
        let folder = params["workspaceFolders"][0]["uri"].as_str().or(params["rootUri"].as_str());
        let folder = folder.and_then(|uri| uri.parse().ok()).map(|uri| paths::of_uri(&uri));
        self.workspace.folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        self.configure(&params["initializationOptions"])?;
        Ok(json!({
            "serverInfo": { "name": "hlslc", "version": env!("CARGO_PKG_VERSION") },
            "capabilities": {
                "positionEncoding": "utf-16",
                "textDocumentSync": { "openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true },
                "hoverProvider": true,
                "definitionProvider": true,
                "completionProvider": { "triggerCharacters": [".", ":"] },
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "selectionRangeProvider": true,
            },
        }))
    }

    fn configure(&mut self, settings: &Value) -> io::Result<()> {
        let settings = settings.get("hlslc").unwrap_or(settings);
        // Some clients send nothing in particular, to say that something else has changed.
        if settings.as_object().is_none_or(|fields| fields.is_empty()) {
            return Ok(());
        }
        match from_value::<Settings>(settings.clone()) {
            Ok(settings) => self.workspace.settings = settings,
            Err(error) => self.complain(format!("the settings are ignored: {error}"))?,
        }
        self.workspace.recheck_all();
        Ok(())
    }

    fn take_note(&mut self, Notification { method, params }: Notification) -> io::Result<()> {
        let workspace = &mut self.workspace;
        let outcome = match method.as_str() {
            _ if self.state != State::Running => Ok(()),
            notifications::DidOpenTextDocument::METHOD => from_value(params).map(|params| workspace.open(params)),
            notifications::DidChangeTextDocument::METHOD => from_value(params).map(|params| workspace.change(params)),
            notifications::DidCloseTextDocument::METHOD => match from_value(params).map(|it| workspace.close(it)) {
                Ok(uri) => return self.publish(uri, None, Vec::new()),
                Err(error) => Err(error),
            },
            notifications::DidSaveTextDocument::METHOD | notifications::DidChangeWatchedFiles::METHOD => {
                workspace.recheck_all();
                Ok(())
            }
            notifications::DidChangeConfiguration::METHOD => return self.configure(&params["settings"]),
            _ => Ok(()),
        };
        outcome.or_else(|error| self.complain(format!("a malformed '{method}' is ignored: {error}")))
    }

    /// Returns whether any was waiting.
    fn check_one_document(&mut self) -> io::Result<bool> {
        let Some(path) = self.workspace.next_to_check().filter(|_| self.state == State::Running) else {
            return Ok(false);
        };
        let found = survive(|| diagnostics::check(&mut self.workspace, &path));
        let found = found.unwrap_or_else(|| vec![diagnostics::at_top("internal-compiler-error", "the check failed")]);
        if let Some(document) = self.workspace.at(&path) {
            self.publish(document.uri.clone(), Some(document.version), found)?;
        }
        Ok(true)
    }

    fn publish(&mut self, uri: Uri, version: Option<i32>, diagnostics: Vec<lsp_types::Diagnostic>) -> io::Result<()> {
        self.notify::<notifications::PublishDiagnostics>(PublishDiagnosticsParams { uri, diagnostics, version })
    }

    fn complain(&mut self, message: String) -> io::Result<()> {
        self.notify::<notifications::ShowMessage>(ShowMessageParams { typ: MessageType::WARNING, message })
    }

    fn notify<N: notifications::Notification>(&mut self, params: N::Params) -> io::Result<()> {
        Message::from(Notification::new(N::METHOD.to_owned(), params)).write(&mut self.output)
    }
}

/// A fault in the compiler must not end the session.
fn survive<T>(work: impl FnOnce() -> T) -> Option<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).ok()
}

fn dispatch(workspace: &Workspace, method: &str, params: Value) -> Reply {
    fn handle<P: serde::de::DeserializeOwned, R: serde::Serialize>(
        workspace: &Workspace,
        params: Value,
        handler: fn(&Workspace, P) -> Option<R>,
    ) -> Reply {
        let params = from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        Ok(json!(handler(workspace, params)))
    }
    match method {
        requests::HoverRequest::METHOD => handle(workspace, params, hover::hover),
        requests::GotoDefinition::METHOD => handle(workspace, params, lookup::definition),
        requests::Completion::METHOD => handle(workspace, params, completion::complete),
        requests::SignatureHelpRequest::METHOD => handle(workspace, params, signature::help),
        requests::DocumentSymbolRequest::METHOD => handle(workspace, params, structure::outline),
        requests::FoldingRangeRequest::METHOD => handle(workspace, params, structure::folds),
        requests::SelectionRangeRequest::METHOD => handle(workspace, params, structure::selections),
        _ => Err((ErrorCode::MethodNotFound, format!("'{method}' is not supported"))),
    }
}
