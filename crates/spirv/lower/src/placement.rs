//! Which stages may run an instruction, and what that asks of the entry point. Only code that survives counts.

use hlslc_hl::interface::Entry;
use hlslc_llvm::{GlobalId, Value};
use hlslc_opt::GROUPSHARED_SPACE;
use hlslc_source::{Code, Span};
use hlslc_spec::Stage::{self, Amplification, Compute, Mesh, Pixel};
use hlslc_spec::vulkan::Extension;
use hlslc_spirv_module::Version;
use hlslc_spirv_module::families::{is_quad_operation, is_wave_operation, takes_derivatives};
use spirv::{ExecutionMode, Op, StorageClass};

use crate::lowerer::Lowerer;

/// The stages that may run `op` and the error in any other, unless all may.
fn limit(op: Op) -> Option<(&'static [Stage], &'static str)> {
    Some(match op {
        _ if takes_derivatives(op) => {
            (&[Pixel, Compute, Mesh, Amplification], "take derivatives, or sample without a level of detail")
        }
        Op::Kill | Op::DemoteToHelperInvocation => (&[Pixel], "discard"),
        _ => return None,
    })
}

impl Lowerer<'_> {
    /// The core instructions of the function, each with its place in the source.
    fn operations(&self) -> impl Iterator<Item = (Op, Span)> {
        let body = &self.builder.body;
        body.placed().filter_map(|inst| {
            let op = self.target.templates.of_value(&self.builder, inst.value())?.0.opcode.op()?;
            Some((op, Span::at(body[inst].position)))
        })
    }

    fn check_groupshared(&mut self, stage: Stage) {
        let ir = &self.builder;
        let is_shared = |global: GlobalId| ir.module[global].address_space == GROUPSHARED_SPACE;
        let has_variables = !ir.module.globals.is_empty() || self.target.inline.has_variables();
        if matches!(stage, Compute | Mesh | Amplification) || !has_variables {
            return;
        }
        let points_there = |&operand: &Value| {
            ir.pointer_base(operand).as_global().is_some_and(is_shared)
                || self.class_of_variable(operand) == Some(StorageClass::Workgroup)
        };
        let access = ir.body.placed().find(|&inst| ir.body.operands(inst).iter().any(points_there));
        if let Some(position) = access.map(|inst| ir.body[inst].position) {
            self.set_span(Span::at(position));
            self.error(Code::WrongStage, format!("a {} shader cannot use groupshared memory", stage.name()));
        }
    }

    pub fn check_placement(&mut self, entry: &Entry) {
        self.check_groupshared(entry.stage);
        let is_suspect = |op| is_wave_operation(op) || limit(op).is_some() && entry.stage != Pixel;
        if !self.target.templates.iter().filter_map(|template| template.opcode.op()).any(is_suspect) {
            return;
        }
        let has_waves = self.target.spirv.environment.version >= Version::V1_3;
        if let Some((_, span)) = if has_waves { None } else { self.operations().find(|it| is_wave_operation(it.0)) } {
            self.set_span(span);
            self.error(Code::Unsupported, "wave and quad operations need -fspv-target-env=vulkan1.1 or later");
        }
        let limited = self.operations().filter_map(|(op, span)| Some((op, limit(op)?, span)));
        let mut derivative = None;
        for (op, (stages, action), span) in limited.collect::<Vec<_>>() {
            if !stages.contains(&entry.stage) {
                self.set_span(span);
                self.error(Code::WrongStage, format!("a {} shader cannot {action}", entry.stage.name()));
            } else if matches!(entry.stage, Mesh | Amplification) && self.has_nv_meshes() {
                self.set_span(span);
                self.error(Code::WrongStage, "derivatives in this stage need SPV_EXT_mesh_shader, and so SPIR-V 1.4");
            } else if takes_derivatives(op) && entry.stage != Pixel {
                derivative.get_or_insert(span);
            }
        }
        let uses_quads = || entry.stage == Compute && self.operations().any(|(op, _)| is_quad_operation(op));
        if derivative.is_some() || uses_quads() && self.may_group_in_quads() {
            self.group_in_quads(entry.properties.threads, derivative);
        }
    }

    fn may_group_in_quads(&self) -> bool {
        [Extension::ComputeDerivatives, Extension::NvComputeDerivatives]
            .into_iter()
            .any(|it| self.target.options.allows(it))
    }

    /// Says which threads form a quad. That must be possible if there is a `derivative`.
    fn group_in_quads(&mut self, threads: [u32; 3], derivative: Option<Span>) {
        let mode = match threads {
            [x, y, _] if x % 2 == 0 && y % 2 == 0 => ExecutionMode::DerivativeGroupQuadsKHR,
            [x, 1, 1] if x % 4 == 0 => ExecutionMode::DerivativeGroupLinearKHR,
            _ => {
                let Some(span) = derivative else { return };
                self.set_span(span);
                return self.error(
                    Code::WrongStage,
                    "derivatives need a thread group of even width and height, or one row of a multiple of 4",
                );
            }
        };
        self.walk.target.spirv.execution_mode(self.walk.target.function, mode, &[]);
    }
}
