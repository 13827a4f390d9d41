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

use crate::client::Client;
use crate::project::Settings;
use crate::workspace::Workspace;
use crate::{
    completion, diagnostics, hover, lookup, paths, references, signature, structure, symbols, tokens, transport,
};

/// The name under which a client keeps the settings.
const SECTION: &str = "hlslc";
const WATCHED_FILES: &str = "**/*.{hlsl,hlsli,hlslh,fx,fxh,h,hpp,inc,inl,ush,usf,cfg,toml}";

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
    client: Client,
    /// How many requests the server has sent.
    requests: u32,
}

type Reply = Result<Value, (ErrorCode, String)>;

/// Serves one client until it says `exit` or its input ends. Returns whether it asked for a shutdown first.
pub fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, inbox) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut input = BufReader::new(input);
        std::iter::from_fn(|| transport::read(&mut input)).try_for_each(|message| sender.send(message)).is_ok()
    })?;
    let (workspace, client, requests) = Default::default();
    let mut server = Server { output: BufWriter::new(output), state: State::Starting, workspace, client, requests };
    loop {
        server.output.flush()?;
        let message = match inbox.try_recv() {
            Err(TryRecvError::Empty) if server.check_one_document()? => continue,
            waiting => waiting.ok().or_else(|| inbox.recv().ok()),
        };
        match message {
            Some(Ok(Message::Request(request))) => server.answer(request)?,
            Some(Ok(Message::Notification(it))) if it.method != notifications::Exit::METHOD => server.take_note(it)?,
            Some(Ok(Message::Response(response))) => server.take_response(response)?,
            Some(Err(malformed)) => malformed.answer(&mut server.output)?,
            Some(Ok(Message::Notification(_))) | None => return Ok(server.state == State::ShutDown),
        }
    }
}

impl<W: Write> Server<W> {
    fn answer(&mut self, Request { id, method, mut params }: Request) -> io::Result<()> {
        self.client.read(&mut params);
        let document = params["textDocument"]["uri"].clone();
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
            Ok(mut result) => {
                self.client.adapt(&method, &document, &mut result);
                // `Response::new_ok` would copy it.
                Response { id, response_result: Ok(result) }
            }
            Err((code, message)) => Response::new_err(id, code as i32, message),
        };
        Message::from(response).write(&mut self.output)
    }

    fn initialize(&mut self, params: &Value) -> io::Result<Value> {
        self.state = State::Running;
        self.client.capabilities = params["capabilities"].clone();
        let prepares = self.client.can("/textDocument/rename/prepareSupport");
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
                "referencesProvider": true,
                "renameProvider": if prepares { json!({ "prepareProvider": true }) } else { json!(true) },
                "workspaceSymbolProvider": true,
                "semanticTokensProvider": {
                    "legend": { "tokenTypes": tokens::TYPES, "tokenModifiers": tokens::MODIFIERS },
                    "full": true,
                },
                "completionProvider": { "triggerCharacters": [".", ":"] },
                "signatureHelpProvider": { "triggerCharacters": ["(", ","] },
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "selectionRangeProvider": true,
            },
        }))
    }

    fn ask(&mut self, method: &str, params: Value) -> io::Result<()> {
        self.requests += 1;
        let id = format!("{method} {}", self.requests);
        Message::from(Request::new(id.into(), method.to_owned(), params)).write(&mut self.output)
    }

    fn ask_for_settings(&mut self) -> io::Result<()> {
        if !self.client.can("/workspace/configuration") {
            return Ok(());
        }
        self.ask(requests::WorkspaceConfiguration::METHOD, json!({ "items": [{ "section": SECTION }] }))
    }

    fn register(&mut self) -> io::Result<()> {
        let watchers = json!({ "watchers": [{ "globPattern": WATCHED_FILES }] });
        for (name, options) in
            [("didChangeWatchedFiles", watchers), ("didChangeConfiguration", json!({ "section": SECTION }))]
        {
            if self.client.can(&format!("/workspace/{name}/dynamicRegistration")) {
                let registration =
                    json!({ "id": name, "method": format!("workspace/{name}"), "registerOptions": options });
                self.ask(requests::RegisterCapability::METHOD, json!({ "registrations": [registration] }))?;
            }
        }
        self.ask_for_settings()
    }

    fn take_response(&mut self, response: Response) -> io::Result<()> {
        let has_settings = response.id.to_string().contains(requests::WorkspaceConfiguration::METHOD);
        if has_settings { self.configure(&json!(response)["result"][0]) } else { Ok(()) }
    }

    fn configure(&mut self, settings: &Value) -> io::Result<()> {
        let settings = settings.get(SECTION).unwrap_or(settings);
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

    fn take_note(&mut self, Notification { method, mut params }: Notification) -> io::Result<()> {
        self.client.read(&mut params);
        let workspace = &mut self.workspace;
        let outcome = match method.as_str() {
            _ if self.state != State::Running => Ok(()),
            notifications::DidOpenTextDocument::METHOD => from_value(params).map(|params| workspace.open(params)),
            notifications::DidChangeTextDocument::METHOD => from_value(params).map(|params| workspace.change(params)),
            notifications::DidCloseTextDocument::METHOD => match from_value(params).map(|it| workspace.close(it)) {
                Ok(uri) => return self.publish(uri, None, Vec::new()),
                Err(error) => Err(error),
            },
            notifications::Initialized::METHOD => return self.register(),
            notifications::DidSaveTextDocument::METHOD => from_value(params).map(|params| workspace.save(params)),
            notifications::DidChangeWatchedFiles::METHOD => {
                workspace.recheck_all();
                Ok(())
            }
            notifications::DidChangeConfiguration::METHOD => {
                return self.configure(&params["settings"]).and_then(|()| self.ask_for_settings());
            }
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
        let mut params = json!(params);
        self.client.adapt(N::METHOD, &Value::Null, &mut params);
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
        Ok(json!(handler(workspace, from_value(params).map_err(invalid)?)))
    }
    fn invalid(error: serde_json::Error) -> (ErrorCode, String) {
        (ErrorCode::InvalidParams, error.to_string())
    }
    match method {
        requests::HoverRequest::METHOD => handle(workspace, params, hover::hover),
        requests::GotoDefinition::METHOD => handle(workspace, params, lookup::definition),
        requests::References::METHOD => handle(workspace, params, references::references),
        requests::PrepareRenameRequest::METHOD => handle(workspace, params, references::prepare_rename),
        requests::Rename::METHOD => references::rename(workspace, from_value(params).map_err(invalid)?)
            .map_err(|reason| (ErrorCode::RequestFailed, reason)),
        requests::WorkspaceSymbolRequest::METHOD => handle(workspace, params, symbols::search),
        requests::SemanticTokensFullRequest::METHOD => handle(workspace, params, tokens::tokens),
        requests::Completion::METHOD => handle(workspace, params, completion::complete),
        requests::SignatureHelpRequest::METHOD => handle(workspace, params, signature::help),
        requests::DocumentSymbolRequest::METHOD => handle(workspace, params, structure::outline),
        requests::FoldingRangeRequest::METHOD => handle(workspace, params, structure::folds),
        requests::SelectionRangeRequest::METHOD => handle(workspace, params, structure::selections),
        _ => Err((ErrorCode::MethodNotFound, format!("'{method}' is not supported"))),
    }
}
