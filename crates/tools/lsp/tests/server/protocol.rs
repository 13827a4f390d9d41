//! The life cycle, and bad messages.

use serde_json::{Value, json};

use crate::{Session, connect, each};

const PARSE_ERROR: i32 = -32700;
const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;
const NOT_INITIALIZED: i32 = -32002;

#[test]
fn requests_need_a_running_server() {
    let (mut server, thread) = connect();
    assert_eq!(server.request("shutdown", Value::Null)["error"]["code"], NOT_INITIALIZED);
    assert_eq!(server.request("initialize", json!({}))["result"]["serverInfo"]["name"], "hlslc");
    assert_eq!(server.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(server.request("textDocument/hover", json!({}))["error"]["code"], INVALID_REQUEST);
    server.notify("exit", Value::Null);
    assert!(thread.join().unwrap());
}

#[test]
fn ending_without_a_shutdown_is_a_failure() {
    let (server, thread) = connect();
    drop(server);
    assert!(!thread.join().unwrap());
}

#[test]
fn malformed_messages_get_errors_and_the_server_lives_on() {
    let mut session = Session::new();
    let server = &mut session.server;
    let is_error = |message: &Value| message.get("error").is_some();
    for (body, code) in [("{", PARSE_ERROR), ("[]", INVALID_REQUEST), (r#"{"id":1.5,"method":"a"}"#, INVALID_REQUEST)] {
        server.send(body);
        assert_eq!(server.receive(is_error)["error"]["code"], code, "{body}");
    }
    let damaged: [&[u8]; 3] = [
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: 99999999999999\r\n\r\n",
        b"Content-Length: 1\r\n\r\n\xff",
    ];
    for bytes in damaged {
        server.output.write_all(bytes).unwrap();
        assert_eq!(server.receive(is_error)["error"]["code"], PARSE_ERROR);
    }
    server.notify("textDocument/didOpen", json!({ "textDocument": 1 }));
    assert_eq!(server.request("textDocument/hover", json!({ "position": -1 }))["error"]["code"], INVALID_PARAMS);
    assert_eq!(server.request("textDocument/moniker", json!({}))["error"]["code"], METHOD_NOT_FOUND);
    assert_eq!(session.check("main.hlsl", "int a = b;"), ["0:8 undeclared"]);
}

#[test]
fn unknown_files_and_positions_get_empty_answers() {
    let mut session = Session::new();
    session.check("main.hlsl", "int a;");
    session.server.change(&session.uri("other.hlsl"), 1, json!({ "text": "" }));
    for (name, line) in [("other.hlsl", 0), ("main.hlsl", 7)] {
        for method in ["hover", "definition", "completion", "signatureHelp"] {
            let position = json!({ "line": line, "character": 4 });
            let params = json!({ "textDocument": { "uri": session.uri(name) }, "position": position });
            let response = session.server.request(&format!("textDocument/{method}"), params);
            assert_eq!(response.get("result"), Some(&Value::Null), "{method}");
        }
    }
}

#[test]
fn every_prefix_of_a_shader_is_answered() {
    let source = "struct S { float a[2] : A; uint b : 3; };\ntemplate<typename T> T f(T é) { return é; }\n\
        float4 main(S s) { for (int i = 0; i < 2; i++) s.a[i] = i > 0 ? f<float>(s.b) : (float)1; return s.a[0].xxxx; }";
    let mut session = Session::new();
    for (offset, _) in source.char_indices() {
        for method in ["hover", "completion", "signatureHelp", "documentSymbol", "prepareRename", "semanticTokens/full"]
        {
            // An internal error has no result, and fails the test.
            session.ask(method, &format!("{}^^", &source[..offset]));
        }
    }
}

#[test]
#[cfg(unix)]
fn a_uri_may_be_spelled_loosely_and_comes_back_the_same() {
    let mut session = Session::with(&[("é [1]/a.hlsli", "static int a;")], Value::Null);
    let path = format!("{}/é [1]", session.folder.display());
    for uri in [format!("file://{path}/raw.hlsl"), session.uri("%C3%A9%20%5B1%5D/b.hlsl").replace("//", "//localhost")]
    {
        session.server.open(&uri, "#include \"a.hlsli\"\nstatic int b = a + c;");
        assert_eq!(each(&session.server.diagnostics(&uri).into(), "code"), ["undeclared"], "{uri}");
    }
}

#[test]
fn a_plain_client_gets_plain_answers() {
    let mut session = Session::of_client(json!({}), &[], Value::Null);
    let hover = session.ask("hover", "static int ^^a;");
    assert_eq!(hover["contents"], json!({ "kind": "plaintext", "value": "static int a" }));
    let help = session.ask("signatureHelp", "static int a = max(^^");
    assert_eq!(each(&help["signatures"][0]["parameters"], "label"), ["T x", "T y"]);
    let outline = session.ask("documentSymbol", "struct S { int a; };^^");
    assert_eq!((&outline[0]["kind"], &outline[1]["containerName"]), (&json!(5), &json!("S")));
    assert_eq!(outline[1]["location"]["uri"], session.uri("main.hlsl"));
}

#[test]
fn settings_are_asked_for_and_files_watched() {
    let capabilities = json!({ "configuration": true, "didChangeWatchedFiles": { "dynamicRegistration": true } });
    let mut session = Session::of_client(json!({ "workspace": capabilities }), &[("a.hlsli", "")], Value::Null);
    session.server.notify("initialized", json!({}));
    let registered = session.server.receive(|message| message["method"] == "client/registerCapability");
    assert_eq!(each(&registered["params"]["registrations"], "method"), ["workspace/didChangeWatchedFiles"]);
    let asked = session.server.receive(|message| message["method"] == "workspace/configuration");
    session.server.send(&json!({ "id": asked["id"], "result": [{ "defines": ["N"] }] }).to_string());
    assert_eq!(session.check("main.hlsl", "#include \"a.hlsli\"\nstatic int b = N + a;"), ["1:19 undeclared"]);
    std::fs::write(session.folder.join("a.hlsli"), "static int a;").unwrap();
    session.server.notify("workspace/didChangeWatchedFiles", json!({ "changes": [] }));
    assert!(session.diagnostics("main.hlsl").is_empty());
}

#[test]
fn answers_about_absurd_documents_are_bounded() {
    let mut session = Session::new();
    let nested = "struct S {\n".repeat(10_000) + &"};\n".repeat(10_000) + "^^";
    assert_eq!(each(&session.ask("documentSymbol", &nested), "name"), ["S"]);
    assert!(session.ask("foldingRange", &nested).as_array().unwrap().len() < 100);
    let enumerators = String::from_iter((0..10_000).map(|number| format!("A{number},")));
    let outline = session.ask("documentSymbol", &format!("enum E {{ {enumerators} }};^^"));
    assert!((1..=5_000).contains(&outline.to_string().matches("selectionRange").count()));
    let table = format!("static int table[] = {{ {}0 }};\nvoid after() {{}}^^", "1, ".repeat(100_000));
    assert_eq!(each(&session.ask("documentSymbol", &table), "name"), ["table", "after"]);
    let list = session.ask("completion", &format!("enum E {{ {enumerators} }}; static int a = A999^^"));
    assert_eq!((&list["isIncomplete"], each(&list["items"], "label")[0]), (&json!(true), "A999"));
}
