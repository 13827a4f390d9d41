//! The stage variables of one entry point, with DXC's names and locations.

mod flatten;
mod locations;
mod meaning;
mod variables;

use hlslc_hl::interface::{Entry, Role, StageFunction};
use hlslc_hl::{self as hl, Numeric, Scalar};
use hlslc_source::Diagnostics;
use hlslc_spec::semantic::SystemValue;
use hlslc_spirv_module::{Id, Module};
use smallvec::SmallVec;
use spirv::{BuiltIn, Decoration, StorageClass};

use crate::lowerer::Vulkan;
use flatten::Flattener;

const TYPICAL_FIELDS: usize = 16;

/// The ports of the shader's own function, then those of a patch constant function. Each result follows its parameters.
#[derive(Default)]
pub(super) struct Interface {
    pub ports: Vec<Port>,
    /// What the semantics of the outputs name.
    pub outputs: Vec<SystemValue>,
}

#[derive(Default)]
pub(super) struct Port {
    pub role: Role,
    pub inputs: Vec<Field>,
    pub outputs: Vec<Field>,
}

/// Where one scalar, vector or matrix field of a port lies, for all vertices and elements of arrays.
#[derive(Clone)]
pub(super) struct Field {
    /// Its first leaf in one vertex.
    pub column: u32,
    /// How many subscripts lead to one scalar, vector or matrix.
    pub depth: usize,
    /// Whether the first of them chooses a vertex or a primitive.
    pub is_arrayed: bool,
    pub declared: Numeric,
    /// What the variables hold.
    pub scalar: Scalar,
    pub home: Home,
    pub adjustment: Adjustment,
    /// Whether it is an output, and so may change.
    pub is_output: bool,
}

#[derive(Clone)]
pub(super) enum Home {
    /// A variable of the same shape, whose vectors have `width` components.
    Whole {
        variable: Id,
        width: u32,
    },
    /// A variable for each row of each element.
    Rows {
        variables: SmallVec<[Id; 4]>,
        width: u32,
    },
    /// A part of an array of scalars.
    Scalars {
        variable: Id,
        offset: u32,
    },
    /// An instruction tells whether this is a helper lane.
    HelperLane,
    Absent,
}

impl Home {
    pub fn variables(&self) -> &[Id] {
        match self {
            Home::Whole { variable, .. } | Home::Scalars { variable, .. } => std::slice::from_ref(variable),
            Home::Rows { variables, .. } => variables,
            Home::HelperLane | Home::Absent => &[],
        }
    }
}

/// How Vulkan's value differs from the shader's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Adjustment {
    None,
    NegatedY,
    ReciprocalW,
    /// The third weight is what the other two leave of 1.
    SumOfOne,
    /// It counts from the value of this built-in.
    Based(BuiltIn),
}

/// The built-in variables of one entry point, which may have each once.
#[derive(Default)]
pub struct BuiltIns {
    known: Vec<(BuiltIn, StorageClass, Id)>,
}

impl BuiltIns {
    /// The variable, and whether it is new.
    pub fn variable(&mut self, spirv: &mut Module, built_in: BuiltIn, class: StorageClass, ty: Id) -> (Id, bool) {
        if let Some(known) = self.known.iter().find(|known| (known.0, known.1) == (built_in, class)) {
            return (known.2, false);
        }
        let variable = spirv.variable(class, ty);
        spirv.decorate(variable, Decoration::BuiltIn, &[built_in as u32]);
        self.known.push((built_in, class, variable));
        (variable, true)
    }
}

impl Interface {
    /// Declares the variables of `entry`, whose function is being built.
    pub fn declare(
        source: &hl::Module,
        entry: &Entry,
        target: &mut Vulkan<'_>,
        diagnostics: &mut Diagnostics,
    ) -> Interface {
        let control_points = entry.properties.tessellation.output_control_points;
        let items = Vec::with_capacity(TYPICAL_FIELDS);
        let mut flattener = Flattener { program: &source.program, diagnostics, items, control_points };
        let mut interface = Interface::default();
        let functions = [Some(&entry.main), entry.patch_constant.as_ref()].into_iter().flatten();
        for (position, ports @ StageFunction { parameters, result, .. }) in functions.enumerate() {
            flattener.function(ports, interface.ports.len(), position != 0);
            let roles = parameters.iter().chain([result]).map(|port| port.role);
            interface.ports.extend(roles.map(|role| Port { role, ..Port::default() }));
        }
        let items = flattener.items;
        let fields = variables::declare(source, &items, target, diagnostics);
        for (item, field) in items.iter().zip(fields) {
            let port = &mut interface.ports[item.port];
            if item.is_read { &mut port.inputs } else { &mut port.outputs }.push(field);
            interface.outputs.extend(item.system_value().filter(|_| !item.is_read));
        }
        interface
    }
}
