//! The life cycle, and bad messages.

use serde_json::{Value, json};

use crate::{Session, connect};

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
    assert_eq!(server.request("textDocument/rename", json!({}))["error"]["code"], METHOD_NOT_FOUND);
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
        for method in ["hover", "completion", "signatureHelp", "documentSymbol"] {
            // An internal error has no result, and fails the test.
            session.ask(method, &format!("{}^^", &source[..offset]));
        }
    }
}
