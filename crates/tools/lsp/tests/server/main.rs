//! Drives the server through its protocol. In a source, `^^` marks the cursor.

mod connection;
mod diagnostics;
mod protocol;
mod questions;
mod references;
mod structure;

use std::path::{Path, PathBuf};
use std::{fs, io, thread};

use serde_json::{Value, json};

use self::connection::Connection;

const CURSOR: &str = "^^";

/// A server with a folder of its own, named after the test.
struct Session {
    server: Connection,
    folder: PathBuf,
}

fn connect() -> (Connection, thread::JoinHandle<bool>) {
    let ((requests, to_server), (from_server, replies)) = (io::pipe().unwrap(), io::pipe().unwrap());
    let server = thread::spawn(|| hlslc_lsp::serve(requests, replies).unwrap_or_default());
    (Connection::new(from_server, to_server), server)
}

impl Session {
    fn new() -> Session {
        Session::with(&[], Value::Null)
    }

    fn with(files: &[(&str, &str)], settings: Value) -> Session {
        let signatures = json!({ "parameterInformation": { "labelOffsetSupport": true } });
        let capabilities = json!({ "textDocument": {
            "hover": { "contentFormat": ["markdown"] },
            "signatureHelp": { "signatureInformation": signatures },
            "documentSymbol": { "hierarchicalDocumentSymbolSupport": true, "symbolKind": { "valueSet": [22, 23] } },
            "publishDiagnostics": { "relatedInformation": true },
        } });
        Session::of_client(capabilities, files, settings)
    }

    fn of_client(capabilities: Value, files: &[(&str, &str)], settings: Value) -> Session {
        let test = thread::current().name().unwrap().replace("::", " ");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("lsp").join(test);
        for (name, text) in files {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), text).unwrap();
        }
        let mut server = connect().0;
        let root = connection::uri(&folder);
        server.request(
            "initialize",
            json!({ "capabilities": capabilities, "rootUri": root, "initializationOptions": settings }),
        );
        Session { server, folder }
    }

    fn uri(&self, name: &str) -> String {
        connection::uri(&self.folder.join(name))
    }

    /// Opens a document and returns its diagnostics.
    fn check(&mut self, name: &str, text: &str) -> Vec<String> {
        self.server.open(&self.uri(name), text);
        self.diagnostics(name)
    }

    /// Each as `line:column code`.
    fn diagnostics(&mut self, name: &str) -> Vec<String> {
        let show = |it: &Value| format!("{} {}", start(&it["range"]), it["code"].as_str().unwrap());
        self.server.diagnostics(&self.uri(name)).iter().map(show).collect()
    }

    /// Opens `main.hlsl` and returns the result of a request at its cursor.
    fn ask(&mut self, method: &str, source: &str) -> Value {
        let response = self.respond(method, source, Value::Null);
        response.get("result").unwrap_or_else(|| panic!("{response}")).clone()
    }

    /// The whole response. `params` are any besides the position.
    fn respond(&mut self, method: &str, source: &str, mut params: Value) -> Value {
        let before = source.split(CURSOR).next().unwrap();
        let character = before.rsplit('\n').next().unwrap().encode_utf16().count();
        let position = json!({ "line": before.matches('\n').count(), "character": character });
        let uri = self.uri("main.hlsl");
        self.server.open(&uri, &source.replace(CURSOR, ""));
        (params["textDocument"], params["positions"]) = (json!({ "uri": uri }), json!([position]));
        params["position"] = position;
        self.server.request(&format!("textDocument/{method}"), params)
    }
}

/// As `line:column`, from 0.
fn start(range: &Value) -> String {
    format!("{}:{}", range["start"]["line"], range["start"]["character"])
}

/// One field of each item of a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().into_iter().flatten().map(|item| item[field].as_str().unwrap()).collect()
}
