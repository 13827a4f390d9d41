//! A failed compilation, as an error for `?`.

use std::fmt;

use hlslc_source::Code;

use crate::Diagnostic;

/// Why there is no output. It displays as its diagnostics do, also when `main` returns it.
#[derive(Clone)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(code: Code, message: String) -> Error {
        Error { diagnostics: vec![Diagnostic::unplaced_error(code, message)] }
    }

    /// For a tool that reports what is wrong with its own arguments as the compiler would.
    pub fn invalid_argument(message: String) -> Error {
        Error::new(Code::InvalidArgument, message)
    }

    /// At least one error, and any warnings.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text: String = self.diagnostics.iter().map(ToString::to_string).collect();
        formatter.write_str(text.trim_end())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
