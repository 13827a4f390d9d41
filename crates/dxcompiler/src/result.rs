//! `IDxcResult` and `IDxcOperationResult`: a status and the outputs of an operation.

use std::collections::BTreeMap;
use std::fmt::Display;

use crate::blob;
use crate::com::{Class, Com, Guid, Interface, Out, OutObject, Ref};
use crate::status::{self, Failure, Hresult, Status};

/// `DXC_OUT_KIND`
#[derive(Clone, Copy)]
pub enum Kind {
    Object = 1,
    Errors = 2,
    Pdb = 3,
    ShaderHash = 4,
    Disassembly = 5,
    Hlsl = 6,
    Text = 7,
    Reflection = 8,
    RootSignature = 9,
    Remarks = 11,
    TimeReport = 12,
    TimeTrace = 13,
}

const NO_KIND: u32 = 0;

struct Output {
    blob: Com,
    /// The file that the arguments name for it. The library writes none.
    name: Option<String>,
}

/// `IDxcOperationResult` and `IDxcResult`
pub const RESULT_IDS: [Guid; 2] =
    [Guid::parse("cedb484a-d4e9-445a-b991-ca21ca157dc2"), Guid::parse("58346cda-dde7-4497-9461-6f87af5e0659")];

pub struct Outcome {
    status: Status,
    primary: Option<Kind>,
    /// By kind.
    outputs: BTreeMap<u32, Output>,
}

impl Class for Outcome {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [RESULT_IDS[0], RESULT_IDS[1]],
        [
            Self::status,
            Self::result,
            Self::error_buffer,
            Self::has_output,
            Self::output,
            Self::output_count,
            Self::output_by_index,
            Self::primary_output,
        ],
    )];
}

impl Outcome {
    pub fn new(status: Status) -> Outcome {
        Outcome { status, primary: None, outputs: BTreeMap::new() }
    }

    pub fn success(kind: Kind, blob: Com) -> Outcome {
        let mut outcome = Outcome::new(Ok(())).with_primary(kind);
        outcome.add(kind, blob, None);
        outcome
    }

    /// A failure with an error for each line of `problems`.
    pub fn failure(failure: Failure, problems: impl Display) -> Outcome {
        let messages: String = problems.to_string().lines().flat_map(|line| ["error: ", line, "\n"]).collect();
        Outcome::new(Err(failure)).with_messages(&messages)
    }

    /// Chooses what `GetResult` gives, which need not be there.
    pub fn with_primary(self, kind: Kind) -> Outcome {
        Outcome { primary: Some(kind), ..self }
    }

    pub fn with_messages(mut self, messages: &str) -> Outcome {
        self.add(Kind::Errors, blob::utf8(messages), None);
        self
    }

    pub fn add(&mut self, kind: Kind, blob: Com, name: Option<&str>) {
        self.outputs.insert(kind as u32, Output { blob, name: name.map(str::to_owned) });
    }

    /// The output of this kind, if it has a name.
    pub fn named(&self, kind: Kind) -> Option<(Com, &str)> {
        self.outputs.get(&(kind as u32)).and_then(|output| Some((output.blob.clone(), output.name.as_deref()?)))
    }

    fn blob(&self, kind: u32) -> Option<Com> {
        self.outputs.get(&kind).map(|output| output.blob.clone())
    }

    fn status(&self, out: Out<Hresult>) -> Status {
        out.required()?.set(status::code(self.status))
    }

    fn result(&self, out: OutObject) -> Status {
        out.set(self.blob(self.primary_output()))
    }

    fn error_buffer(&self, out: OutObject) -> Status {
        out.set(self.blob(Kind::Errors as u32))
    }

    fn has_output(&self, kind: u32) -> i32 {
        self.outputs.contains_key(&kind).into()
    }

    fn output(&self, kind: u32, interface: Ref<Guid>, out: OutObject, name: OutObject) -> Status {
        name.set_if_wanted(None);
        out.required()?.give_as(&interface, || self.blob(kind).ok_or(Failure::INVALID_ARGUMENT))?;
        name.set_if_wanted(self.outputs.get(&kind).and_then(|output| output.name.as_deref()).map(blob::wide));
        Ok(())
    }

    fn output_count(&self) -> u32 {
        self.outputs.len() as u32
    }

    fn output_by_index(&self, index: u32) -> u32 {
        self.outputs.keys().nth(index as usize).copied().unwrap_or(NO_KIND)
    }

    fn primary_output(&self) -> u32 {
        self.primary.map_or(NO_KIND, |kind| kind as u32)
    }
}
