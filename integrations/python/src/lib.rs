//! `hlslc._native`, which `hlslc/__init__.py` wraps. Every call lets other Python threads run while it works.

use std::io;
use std::sync::OnceLock;

use hlslc::reflect::Reflection;
use hlslc::{FileProvider, FileSystem, inspect};
use hlslc_allocator::Recycler;
use hlslc_driver::report::{Report, Source};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[global_allocator]
static ALLOCATOR: Recycler = Recycler;

pyo3::create_exception!(hlslc, ContainerError, PyValueError, "A container is damaged or invalid.");

/// In the order of the fields of `hlslc.Output`.
type Products = (Vec<u8>, String, Vec<u8>, Vec<u8>, Vec<u8>, Vec<u8>, String);
/// Each diagnostic as JSON and as text, the includes, and what a success has made.
type Outcome = (Vec<(String, String)>, Vec<String>, Option<Products>);

fn outcome(report: Report) -> Outcome {
    let diagnostics = report.diagnostics.iter().map(|it| (it.to_json(), it.to_string())).collect();
    let products =
        report.output.map(|it| (it.object, it.text, it.reflection, it.root_signature, it.hash, it.pdb, it.pdb_name));
    (diagnostics, report.includes, products)
}

/// Reads files with a Python function, which is not called again once it has raised an exception.
struct Reader {
    function: Py<PyAny>,
    raised: OnceLock<PyErr>,
}

impl FileProvider for Reader {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let call = |py: Python<'_>| -> PyResult<_> {
            Ok(self.function.bind(py).call1((path,))?.extract::<Option<&[u8]>>()?.map(Vec::from))
        };
        if self.raised.get().is_none() {
            match Python::attach(call) {
                Ok(contents) => return contents.ok_or(io::ErrorKind::NotFound.into()),
                Err(error) => _ = self.raised.set(error),
            }
        }
        Err(io::ErrorKind::Interrupted.into())
    }
}

fn detached<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> T {
    Recycler::enable_for_thread();
    py.detach(work)
}

#[pyclass(frozen)]
struct Session(hlslc::Session);

#[pymethods]
impl Session {
    #[new]
    fn new(memory_limit: Option<usize>) -> Session {
        Session(memory_limit.map_or_else(hlslc::Session::new, hlslc::Session::with_memory_limit))
    }

    fn memory_used(&self, py: Python<'_>) -> usize {
        py.detach(|| self.0.memory_used())
    }
}

#[pyfunction]
fn compile(
    py: Python<'_>,
    session: Option<&Session>,
    arguments: Vec<String>,
    name: Option<&str>,
    contents: Option<&[u8]>,
    read: Option<Py<PyAny>>,
) -> PyResult<Outcome> {
    let reader = read.map(|function| Reader { function, raised: OnceLock::new() });
    let files = reader.as_ref().map_or(&FileSystem as &dyn FileProvider, |reader| reader);
    let (session, source) = (session.map(|it| &it.0), Source { name, contents: contents.map(Vec::from) });
    let outcome = detached(py, || outcome(Report::compile(session, &arguments, source, files)));
    reader.and_then(|reader| reader.raised.into_inner()).map_or(Ok(outcome), Err)
}

#[pyfunction]
fn link(py: Python<'_>, arguments: Vec<String>, libraries: Vec<(String, pyo3::pybacked::PyBackedBytes)>) -> Outcome {
    let libraries = Vec::from_iter(libraries.iter().map(|(name, bytes)| (name.as_str(), &**bytes)));
    detached(py, || outcome(Report::link(&arguments, &libraries)))
}

fn inspected<T: Send>(py: Python<'_>, work: impl FnOnce() -> Result<T, inspect::Error> + Send) -> PyResult<T> {
    detached(py, work).map_err(|error| ContainerError::new_err(error.to_string()))
}

#[pyfunction]
fn reflect(py: Python<'_>, container: &[u8]) -> PyResult<String> {
    inspected(py, || Ok(Reflection::of_container(container)?.to_json()))
}

#[pyfunction]
fn disassemble(py: Python<'_>, container: &[u8]) -> PyResult<String> {
    inspected(py, || inspect::disassemble(container))
}

#[pyfunction]
fn validate(py: Python<'_>, container: &[u8]) -> PyResult<()> {
    inspected(py, || inspect::validate(container))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    use super::{ContainerError, Session, compile, disassemble, link, reflect, validate};
}
