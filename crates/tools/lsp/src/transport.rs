//! Reads messages, and finds the next one again after a damaged one.
//!
//! `lsp_server`'s own reader ends the connection at the first fault, and trusts the length in a header.

use std::io::{self, BufRead, Read, Write};

use lsp_server::{ErrorCode, Message};
use serde_json::{Value, json};

const LENGTH_HEADER: &str = "content-length:";
const MAX_MESSAGE_BYTES: u64 = 1 << 28;

/// Input that is no message.
pub(crate) struct Malformed {
    /// Null unless the input has one.
    id: Value,
    code: ErrorCode,
    reason: String,
}

impl Malformed {
    fn unreadable(reason: impl ToString) -> Self {
        Malformed { id: Value::Null, code: ErrorCode::ParseError, reason: reason.to_string() }
    }

    /// Sends the error, whose id `lsp_server::Response` could not leave null.
    pub fn answer(self, output: &mut impl Write) -> io::Result<()> {
        let error = json!({ "code": self.code as i32, "message": self.reason });
        let body = json!({ "jsonrpc": "2.0", "id": self.id, "error": error }).to_string();
        write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())
    }
}

/// `None` once the input has ended.
pub(crate) fn read(input: &mut impl BufRead) -> Option<Result<Message, Malformed>> {
    let Some(length) = read_headers(input)?.filter(|&length| length <= MAX_MESSAGE_BYTES) else {
        return Some(Err(Malformed::unreadable("the message has no usable Content-Length")));
    };
    let mut body = Vec::new();
    input.take(length).read_to_end(&mut body).ok()?;
    Some(serde_json::from_slice(&body).map_err(Malformed::unreadable).and_then(classify))
}

/// Reads up to the blank line, and returns the length that was announced. The header may follow the unread rest of a
/// damaged message on its line.
fn read_headers(input: &mut impl BufRead) -> Option<Option<u64>> {
    let (mut length, mut has_header) = (None, false);
    loop {
        let mut line = Vec::new();
        input.take(MAX_MESSAGE_BYTES).read_until(b'\n', &mut line).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(&line).to_ascii_lowercase();
        match line.rsplit_once(LENGTH_HEADER) {
            Some((_, value)) => length = value.trim().parse().ok(),
            None if line.trim().is_empty() && has_header => return Some(length),
            None => {}
        }
        has_header |= !line.trim().is_empty();
    }
}

fn classify(value: Value) -> Result<Message, Malformed> {
    let id = value.get("id").cloned().unwrap_or_default();
    match serde_json::from_value(value) {
        // A request with an unusable id would otherwise pass for a notification, and never be answered.
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => Ok(message),
        _ => {
            Err(Malformed { id, code: ErrorCode::InvalidRequest, reason: "this is not a JSON-RPC message".to_owned() })
        }
    }
}
