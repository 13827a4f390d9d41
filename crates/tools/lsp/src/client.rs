//! What the client can take, and how it spells its URIs. Handlers write for a client that can take everything.

use std::collections::HashMap;

use lsp_types::notification::{Notification as _, PublishDiagnostics};
use lsp_types::request::{self as requests, Request as _};
use serde_json::{Value, json};

use crate::paths;

/// For kinds that the first version of the protocol lacks, the nearest that it has.
const OLDER_COMPLETION_KINDS: [(u64, u64); 2] = [(21, 12), (22, 7)];
const OLDER_SYMBOL_KINDS: [(u64, u64); 2] = [(22, 14), (23, 5)];

#[derive(Default)]
pub(crate) struct Client {
    pub capabilities: Value,
    /// By the valid form of a URI, how the client has written it, if that differs.
    spellings: HashMap<String, String>,
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn for_each_uri(value: &mut Value, change: &mut impl FnMut(&mut String)) {
    let Value::Object(fields) = value else { return items(value).for_each(|item| for_each_uri(item, change)) };
    for (key, field) in fields {
        match (key.as_str(), field) {
            ("uri" | "rootUri", Value::String(uri)) => change(uri),
            ("changes", Value::Object(by_uri)) => {
                for (mut uri, edits) in std::mem::take(by_uri) {
                    change(&mut uri);
                    by_uri.insert(uri, edits);
                }
            }
            (_, field) => for_each_uri(field, change),
        }
    }
}

impl Client {
    /// `path` is a JSON pointer into its capabilities.
    pub fn can(&self, path: &str) -> bool {
        self.capabilities.pointer(path) == Some(&Value::Bool(true))
    }

    fn lists(&self, path: &str, value: Value) -> bool {
        self.capabilities.pointer(path).and_then(Value::as_array).is_some_and(|list| list.contains(&value))
    }

    /// Makes the URIs in the parameters of a message valid.
    pub fn read(&mut self, params: &mut Value) {
        for_each_uri(params, &mut |uri| {
            let valid = paths::escape_uri(uri);
            if valid != *uri {
                self.spellings.insert(valid.clone(), std::mem::replace(uri, valid));
            }
        });
    }

    /// Fits the result or the parameters of `method` to the client. `document` is the URI that a request was about.
    pub fn adapt(&self, method: &str, document: &Value, value: &mut Value) {
        match method {
            _ if value.is_null() => {}
            requests::HoverRequest::METHOD if !self.lists("/textDocument/hover/contentFormat", "markdown".into()) => {
                let text = value["contents"]["value"].as_str().unwrap_or_default();
                let text = text.replace("```hlsl\n", "").replace("\n```", "").replace('`', "");
                value["contents"] = json!({ "kind": "plaintext", "value": text });
            }
            requests::Completion::METHOD => {
                let list = if value.is_array() { value.as_array_mut() } else { value["items"].as_array_mut() };
                for item in list.into_iter().flatten() {
                    self.fit_kind(item, "/textDocument/completion/completionItemKind", &OLDER_COMPLETION_KINDS);
                }
            }
            requests::SignatureHelpRequest::METHOD
                if !self.can(
                    "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport",
                ) =>
            {
                items(&mut value["signatures"]).for_each(spell_out_parameters);
            }
            requests::DocumentSymbolRequest::METHOD => {
                self.fit_symbol_kinds(value, "/textDocument/documentSymbol/symbolKind");
                if !self.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
                    *value = flattened(value, document, &Value::Null).into();
                }
            }
            requests::WorkspaceSymbolRequest::METHOD => self.fit_symbol_kinds(value, "/workspace/symbol/symbolKind"),
            PublishDiagnostics::METHOD if !self.can("/textDocument/publishDiagnostics/relatedInformation") => {
                for diagnostic in items(&mut value["diagnostics"]).filter_map(Value::as_object_mut) {
                    diagnostic.remove("relatedInformation");
                }
            }
            _ => {}
        }
        if !self.spellings.is_empty() {
            for_each_uri(value, &mut |uri| self.spellings.get(uri).into_iter().for_each(|own| uri.clone_from(own)));
        }
    }

    fn fit_kind(&self, item: &mut Value, kinds: &str, older: &[(u64, u64)]) {
        let is_unknown = |kind: u64| item["kind"] == kind && !self.lists(&format!("{kinds}/valueSet"), kind.into());
        if let Some(&(_, kind)) = older.iter().find(|pair| is_unknown(pair.0)) {
            item["kind"] = kind.into();
        }
    }

    fn fit_symbol_kinds(&self, symbols: &mut Value, kinds: &str) {
        for symbol in items(symbols) {
            self.fit_kind(symbol, kinds, &OLDER_SYMBOL_KINDS);
            symbol.get_mut("children").into_iter().for_each(|children| self.fit_symbol_kinds(children, kinds));
        }
    }
}

fn spell_out_parameters(signature: &mut Value) {
    let units = Vec::from_iter(signature["label"].as_str().unwrap_or_default().encode_utf16());
    for parameter in items(&mut signature["parameters"]) {
        let [start, end] = [0, 1].map(|side| parameter["label"][side].as_u64().unwrap_or_default() as usize);
        parameter["label"] = String::from_utf16_lossy(units.get(start..end).unwrap_or_default()).into();
    }
}

fn flattened(symbols: &Value, uri: &Value, container: &Value) -> Vec<Value> {
    let with_children = |symbol: &Value| {
        let location = json!({ "uri": uri, "range": symbol["range"] });
        let mut flat = json!({ "name": symbol["name"], "kind": symbol["kind"], "location": location });
        if !container.is_null() {
            flat["containerName"] = container.clone();
        }
        [flat].into_iter().chain(flattened(&symbol["children"], uri, &symbol["name"]))
    };
    symbols.as_array().into_iter().flatten().flat_map(with_children).collect()
}
