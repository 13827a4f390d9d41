//! A client's end of the protocol. The benchmark uses it too.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;

use serde_json::{Value, json};

pub struct Connection {
    pub output: Box<dyn Write>,
    input: BufReader<Box<dyn Read>>,
}

pub fn uri(path: &Path) -> String {
    format!("file:///{}", path.to_str().unwrap().trim_start_matches('/').replace('\\', "/").replace(' ', "%20"))
}

impl Connection {
    pub fn new(input: impl Read + 'static, output: impl Write + 'static) -> Self {
        Connection { output: Box::new(output), input: BufReader::new(Box::new(input)) }
    }

    pub fn send(&mut self, body: &str) {
        self.output.write_all(format!("Content-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).unwrap();
    }

    /// The next message that is `wanted`.
    pub fn receive(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            let mut header = String::new();
            while !header.ends_with("\r\n\r\n") {
                assert!(self.input.read_line(&mut header).unwrap() > 0, "the server has ended");
            }
            let length = header.trim().strip_prefix("Content-Length: ").unwrap().parse().unwrap();
            let message = serde_json::from_reader(self.input.by_ref().take(length)).unwrap();
            if wanted(&message) {
                return message;
            }
        }
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(&json!({ "jsonrpc": "2.0", "method": method, "params": params }).to_string());
    }

    /// The whole response.
    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.send(&json!({ "jsonrpc": "2.0", "id": method, "method": method, "params": params }).to_string());
        self.receive(|message| message["id"] == method)
    }

    pub fn open(&mut self, uri: &str, text: &str) {
        let document = json!({ "uri": uri, "languageId": "hlsl", "version": 0, "text": text });
        self.notify("textDocument/didOpen", json!({ "textDocument": document }));
    }

    pub fn change(&mut self, uri: &str, version: u32, change: Value) {
        let document = json!({ "uri": uri, "version": version });
        self.notify("textDocument/didChange", json!({ "textDocument": document, "contentChanges": [change] }));
    }

    /// The next that are published for a document.
    pub fn diagnostics(&mut self, uri: &str) -> Vec<Value> {
        let message = self.receive(|message| message["params"]["uri"] == uri);
        message["params"]["diagnostics"].as_array().unwrap().clone()
    }
}
