//! What the attributes and parameters of a node must keep to, whether or not it is compiled.

use hlslc_dxil::NodeLaunch;
use hlslc_hl::{Attribute, AttributeKind as Kind, Direction, Parameter, Program, TypeId, Variable};
use hlslc_source::{Code, Diagnostics, Span};
use hlslc_spec::Stage;
use hlslc_spec::node::NodeFlags;
use hlslc_spec::object::ObjectKind;
use hlslc_spec::semantic::{SystemValue, split_index};

use super::{LAUNCHES, NodeParameter, UNBOUNDED, dispatch_grid, launch, named_output, node_parameters};
use hlslc_interface::{Attributes, integer_argument, text_argument, unknown_choice};

const MOST_GROUPS_PER_AXIS: u32 = u16::MAX as u32;
const MOST_GROUPS: u64 = (1 << 24) - 1;
const MOST_RECURSION_DEPTH: u32 = 32;

const NODE_ATTRIBUTES: [Kind; 8] = [
    Kind::NodeDispatchGrid,
    Kind::NodeId,
    Kind::NodeIsProgramEntry,
    Kind::NodeLaunch,
    Kind::NodeLocalRootArgumentsTableIndex,
    Kind::NodeMaxDispatchGrid,
    Kind::NodeMaxRecursionDepth,
    Kind::NodeShareInputOf,
];

struct Rules<'a> {
    attributes: Attributes<'a>,
    launch: NodeLaunch,
    launch_name: &'static str,
    diagnostics: &'a mut Diagnostics,
}

/// Checks each launch type, and each function that has `[shader]`.
pub(crate) fn check_declared(program: &Program, diagnostics: &mut Diagnostics) {
    for (_, function) in program.functions.iter() {
        for attribute in &function.attributes {
            let text = text_argument(program, attribute);
            if let (Kind::Shader, Some(stage)) = (attribute.kind, Stage::from_name(text)) {
                check(Attributes { program, function }, stage, diagnostics);
            } else if attribute.kind == Kind::NodeLaunch
                && let Some(message) = unknown_choice(LAUNCHES, text)
            {
                diagnostics.error(Code::AttributeValue, attribute.span, message);
            }
        }
    }
}

/// Checks a shader of any stage: only a node may have the attributes and parameters of one.
pub(in crate::entry) fn check(attributes: Attributes, stage: Stage, diagnostics: &mut Diagnostics) {
    if stage == Stage::Node {
        return check_node(attributes, diagnostics);
    }
    for attribute in attributes.function.attributes.iter().filter(|attribute| NODE_ATTRIBUTES.contains(&attribute.kind))
    {
        diagnostics.error(Code::AttributeStage, attribute.span, "this attribute applies only to a node");
    }
    for parameter in node_parameters(attributes) {
        let message = format!("a {} shader cannot have a parameter of this kind", stage.name());
        diagnostics.error(Code::ParameterStage, parameter.variable.span, message);
    }
}

fn check_node(attributes: Attributes, diagnostics: &mut Diagnostics) {
    let launch = launch(attributes);
    // An unknown launch type is reported with the other attributes' values.
    let Some(&(launch_name, _)) = LAUNCHES.iter().find(|choice| choice.1 == launch) else { return };
    let mut rules = Rules { attributes, launch, launch_name, diagnostics };
    let result = &attributes.function.result;
    if result.ty != TypeId::VOID {
        rules.diagnostics.error(Code::NodeSignature, result.span, "a node must return void");
    }
    rules.check_threads();
    rules.check_grids();
    if let Some(depth) = attributes.find(Kind::NodeMaxRecursionDepth)
        && integer_argument(depth, 0) > MOST_RECURSION_DEPTH
    {
        rules.refuse(depth.span, format!("NodeMaxRecursionDepth must not exceed {MOST_RECURSION_DEPTH}"));
    }
    attributes.function.parameters.iter().for_each(|&parameter| rules.check_parameter(parameter));
    rules.check_records();
}

impl Rules<'_> {
    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.error(Code::NodeAttribute, span, message);
    }

    fn missing(&mut self, what: &str) {
        let message = format!("a {} node needs {what}", self.launch_name);
        self.diagnostics.error(Code::MissingAttribute, self.attributes.function.result.span, message);
    }

    fn check_threads(&mut self) {
        match (self.attributes.find(Kind::NumThreads), self.launch) {
            (Some(threads), NodeLaunch::Thread) if self.attributes.triple(Kind::NumThreads) != Some([1; 3]) => {
                self.refuse(threads.span, "a thread node must have a group of (1, 1, 1)");
            }
            (None, NodeLaunch::Broadcasting | NodeLaunch::Coalescing) => self.missing("the attribute 'numthreads'"),
            _ => {}
        }
    }

    fn check_grids(&mut self) {
        let grids = [Kind::NodeDispatchGrid, Kind::NodeMaxDispatchGrid].map(|kind| self.attributes.find(kind));
        grids.into_iter().flatten().for_each(|grid| self.check_grid(grid));
        match (grids, self.launch) {
            ([None, None], NodeLaunch::Broadcasting) => self.missing("NodeDispatchGrid or NodeMaxDispatchGrid"),
            ([Some(_), Some(most)], NodeLaunch::Broadcasting) => {
                self.refuse(most.span, "a node cannot have both NodeDispatchGrid and NodeMaxDispatchGrid");
            }
            _ => {}
        }
    }

    fn check_grid(&mut self, grid: &Attribute) {
        let counts = [0, 1, 2].map(|axis| integer_argument(grid, axis));
        if self.launch != NodeLaunch::Broadcasting {
            self.refuse(grid.span, "only a broadcasting node has a dispatch grid");
        } else if counts.iter().any(|count| !(1..=MOST_GROUPS_PER_AXIS).contains(count)) {
            self.refuse(grid.span, format!("each size of a dispatch grid must be from 1 to {MOST_GROUPS_PER_AXIS}"));
        } else if counts.map(u64::from).iter().product::<u64>() > MOST_GROUPS {
            self.refuse(grid.span, format!("a dispatch grid must not have more than {MOST_GROUPS} groups"));
        }
    }

    fn check_parameter(&mut self, Parameter { local, direction }: Parameter) {
        let program = self.attributes.program;
        let (variable, node) = (&program.code.locals[local], NodeParameter::new(program, local));
        for attribute in program.attributes_of(local) {
            if let Some(problem) = self.attribute_problem(attribute, node) {
                self.refuse(attribute.span, problem);
            }
        }
        let is_node = |ty| program.types.object(ty).is_some_and(|object| object.kind.is_node());
        let problem = match node {
            Some(node) => self.port_problem(node),
            None if is_node(program.types.innermost(variable.ty)) => {
                Some("a node's input or output cannot be an array; use NodeOutputArray for many outputs".to_owned())
            }
            None if direction != Direction::In => Some("a node cannot have plain outputs".to_owned()),
            None => self.semantic_problem(variable),
        };
        if let Some(message) = problem {
            self.diagnostics.error(Code::NodeSignature, variable.span, message);
        }
    }

    fn port_problem(&self, node: NodeParameter) -> Option<String> {
        let kind = node.object.kind;
        if node.variable.semantic.is_some() {
            Some(format!("{} takes no semantic", kind.name()))
        } else if !node.is_input() {
            (!node.flags.is_target()).then(|| format!("{} cannot be a parameter of a node", kind.name()))
        } else if !self.launch.takes(node.flags) {
            Some(format!("{} cannot be the input of a {} node", kind.name(), self.launch_name))
        } else {
            let is_misplaced = node.tracks_sharing() && kind != ObjectKind::RWDispatchNodeInputRecord;
            is_misplaced
                .then(|| "an input with [NodeTrackRWInputSharing] must be an RWDispatchNodeInputRecord".to_owned())
        }
    }

    fn semantic_problem(&self, variable: &Variable) -> Option<String> {
        let name = split_index(self.attributes.program.text(variable.semantic?.name)).0;
        let is_given = match SystemValue::from_name(name)? {
            SystemValue::Arbitrary => return None,
            SystemValue::GroupIndex | SystemValue::GroupThreadId => self.launch != NodeLaunch::Thread,
            SystemValue::GroupId | SystemValue::DispatchThreadId => self.launch == NodeLaunch::Broadcasting,
            _ => false,
        };
        (!is_given).then(|| format!("a {} node has no '{name}'", self.launch_name))
    }

    fn attribute_problem(&self, attribute: &Attribute, node: Option<NodeParameter>) -> Option<&'static str> {
        let is_output = node.is_some_and(|node| !node.is_input());
        let is_array = node.is_some_and(|node| node.flags.has(NodeFlags::ARRAY));
        match attribute.kind {
            Kind::MaxRecords if !is_output && (node.is_none() || self.launch != NodeLaunch::Coalescing) => {
                Some("MaxRecords applies only to an output, or to the input of a coalescing node")
            }
            Kind::MaxRecordsSharedWith | Kind::AllowSparseNodes if !is_output => {
                Some("this attribute applies only to an output")
            }
            Kind::NodeArraySize | Kind::UnboundedSparseNodes if !is_array => {
                Some("this attribute applies only to NodeOutputArray and EmptyNodeOutputArray")
            }
            Kind::NodeArraySize if integer_argument(attribute, 0) != UNBOUNDED => {
                node?.find(Kind::UnboundedSparseNodes).map(|_| "an array with UnboundedSparseNodes has no size")
            }
            Kind::MaxRecords | Kind::MaxRecordsSharedWith => self.budget_problem(attribute, node?),
            _ => None,
        }
    }

    fn budget_problem(&self, attribute: &Attribute, node: NodeParameter) -> Option<&'static str> {
        let is_budget = |other: &&Attribute| matches!(other.kind, Kind::MaxRecords | Kind::MaxRecordsSharedWith);
        let differs = |other: &Attribute| (other.kind, &other.arguments) != (attribute.kind, &attribute.arguments);
        let later = node.program.attributes_of(node.local).skip_while(|other| other.span != attribute.span);
        if later.filter(is_budget).any(differs) {
            return Some("a parameter can have only one MaxRecords or MaxRecordsSharedWith");
        }
        if attribute.kind == Kind::MaxRecords {
            return None;
        }
        let mut outputs = node_parameters(self.attributes).filter(|parameter| !parameter.is_input());
        let named = named_output(self.attributes, attribute).and_then(|position| outputs.nth(position as usize));
        named.is_none_or(|named| named.local == node.local).then_some("MaxRecordsSharedWith must name another output")
    }

    fn check_records(&mut self) {
        let (mut has_input, mut has_input_grid) = (false, false);
        for node in node_parameters(self.attributes) {
            let has_grid = dispatch_grid::check(node.program, node.object.element, self.diagnostics);
            has_input_grid |= has_grid && node.is_input();
            if node.is_input() && std::mem::replace(&mut has_input, true) {
                self.diagnostics.error(Code::NodeSignature, node.variable.span, "a node can have only one input");
            }
        }
        let has_variable_grid = self.attributes.find(Kind::NodeMaxDispatchGrid).is_some();
        if self.launch == NodeLaunch::Broadcasting && has_variable_grid && !has_input_grid {
            let message = "a node with NodeMaxDispatchGrid needs an input record with an SV_DispatchGrid field";
            self.diagnostics.error(Code::DispatchGrid, self.attributes.function.result.span, message);
        }
    }
}
