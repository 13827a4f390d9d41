//! The nodes of work graphs: the state that their attributes and parameters declare.

mod dispatch_grid;
mod rules;

use hlslc_dxil::{NodeId, NodeLaunch, NodePort, NodeRecord, NodeState};
use hlslc_hl::layout::Layout;
use hlslc_hl::{Attribute, AttributeKind as Kind, LocalId, Modifiers, Object, Program, Variable};
use hlslc_spec::node::NodeFlags;

use hlslc_interface::{Attributes, Choices, integer_argument, text_argument};
pub(super) use rules::check;
pub(crate) use rules::check_declared;

const LAUNCHES: Choices<NodeLaunch> = &[
    ("broadcasting", NodeLaunch::Broadcasting),
    ("coalescing", NodeLaunch::Coalescing),
    ("thread", NodeLaunch::Thread),
];

/// The size of an array with `[UnboundedSparseNodes]`.
const UNBOUNDED: u32 = u32::MAX;

/// A parameter of a node's function that is an object of work graphs.
#[derive(Clone, Copy)]
struct NodeParameter<'a> {
    program: &'a Program,
    local: LocalId,
    variable: &'a Variable,
    object: Object,
    flags: NodeFlags,
}

impl<'a> NodeParameter<'a> {
    fn new(program: &'a Program, local: LocalId) -> Option<Self> {
        let variable = &program.code.locals[local];
        let object = program.types.object(variable.ty)?;
        Some(NodeParameter { program, local, variable, object, flags: object.kind.node_flags()? })
    }

    fn is_input(self) -> bool {
        self.flags.has(NodeFlags::INPUT)
    }

    fn find(self, kind: Kind) -> Option<&'a Attribute> {
        self.program.attributes_of(self.local).filter(|attribute| attribute.kind == kind).last()
    }

    fn integer(self, kind: Kind) -> u32 {
        self.find(kind).map_or(0, |attribute| integer_argument(attribute, 0))
    }

    fn tracks_sharing(self) -> bool {
        self.program.types.as_struct(self.object.element).is_some_and(|record| record.tracks_sharing)
    }

    fn record(self, layout: Layout<'_>) -> Option<NodeRecord> {
        let record = self.object.element;
        (!self.flags.has(NodeFlags::EMPTY)).then(|| NodeRecord {
            size: layout.size(record, self.object.storing.orientation),
            alignment: layout.alignment(record),
            dispatch_grid: dispatch_grid::describe(self.program, layout, record),
        })
    }

    fn port(self, function: Attributes, layout: Layout<'_>) -> NodePort {
        let mut flags = self.flags.0;
        if self.tracks_sharing() {
            flags |= NodeFlags::TRACKS_SHARING;
        }
        if self.variable.modifiers.contains(Modifiers::GLOBALLY_COHERENT) {
            flags |= NodeFlags::GLOBALLY_COHERENT;
        }
        let is_unbounded = self.find(Kind::UnboundedSparseNodes).is_some();
        let target = node_id(self.program, self.find(Kind::NodeId), self.variable);
        NodePort {
            flags,
            record: self.record(layout),
            target: Some(target).filter(|target| !self.is_input() && !target.name.is_empty()),
            max_records: self.integer(Kind::MaxRecords),
            shares_budget_with: self.find(Kind::MaxRecordsSharedWith).and_then(|name| named_output(function, name)),
            array_size: if is_unbounded { UNBOUNDED } else { self.integer(Kind::NodeArraySize) },
            allows_sparse_nodes: is_unbounded || self.find(Kind::AllowSparseNodes).is_some(),
        }
    }
}

fn node_parameters<'a>(function: Attributes<'a>) -> impl Iterator<Item = NodeParameter<'a>> {
    function
        .function
        .parameters
        .iter()
        .filter_map(move |parameter| NodeParameter::new(function.program, parameter.local))
}

/// The position among the outputs of the parameter that `attribute` names.
fn named_output(function: Attributes, attribute: &Attribute) -> Option<u32> {
    let (program, name) = (function.program, text_argument(function.program, attribute));
    let mut outputs = node_parameters(function).filter(|parameter| !parameter.is_input());
    outputs.position(|output| program.text(output.variable.name) == name).map(|position| position as u32)
}

fn written_id(program: &Program, attribute: &Attribute) -> NodeId {
    NodeId { name: text_argument(program, attribute).to_owned(), index: integer_argument(attribute, 1) }
}

/// Without `[NodeID]`, a node goes by the name of its function or parameter.
fn node_id(program: &Program, attribute: Option<&Attribute>, declared: &Variable) -> NodeId {
    let implied = || NodeId { name: program.text(declared.name).to_owned(), index: 0 };
    attribute.map_or_else(implied, |attribute| written_id(program, attribute))
}

fn launch(attributes: Attributes) -> NodeLaunch {
    match attributes.find(Kind::NodeLaunch) {
        Some(_) => attributes.choice(Kind::NodeLaunch, LAUNCHES),
        None => NodeLaunch::Broadcasting,
    }
}

/// The state of a function that has passed [`check`].
pub(super) fn state(attributes: Attributes, layout: Layout<'_>) -> NodeState {
    let program = attributes.program;
    let ports = node_parameters(attributes).map(|parameter| parameter.port(attributes, layout));
    let (inputs, outputs) = ports.partition(NodePort::is_input);
    NodeState {
        threads: attributes.triple(Kind::NumThreads).unwrap_or([1; 3]),
        launch: launch(attributes),
        is_program_entry: attributes.find(Kind::NodeIsProgramEntry).is_some(),
        id: node_id(program, attributes.find(Kind::NodeId), &attributes.function.result),
        local_root_arguments_index: attributes.integer(Kind::NodeLocalRootArgumentsTableIndex),
        shares_input_of: attributes.find(Kind::NodeShareInputOf).map(|attribute| written_id(program, attribute)),
        dispatch_grid: attributes.triple(Kind::NodeDispatchGrid).unwrap_or_default(),
        max_dispatch_grid: attributes.triple(Kind::NodeMaxDispatchGrid).unwrap_or_default(),
        max_recursion_depth: attributes.integer(Kind::NodeMaxRecursionDepth).unwrap_or(0),
        inputs,
        outputs,
    }
}
