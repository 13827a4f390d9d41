//! The variables of ray queries.
//!
//! SPIR-V can neither copy a query nor choose among pointers to them. So the walk holds a query's *number*, and the
//! variables are made when the optimised code shows whether all numbers are known.

use hlslc_hl::TypeId;
use hlslc_llvm::{InstId, Value};
use hlslc_spec::object::ObjectKind;
use spirv::StorageClass;

use crate::lowerer::{Lowerer, Vulkan};
use crate::template::{Code, Instruction, Opcode};

impl Lowerer<'_> {
    /// The number of a new query.
    pub fn new_ray_query(&mut self) -> Value {
        self.target.query_count += 1;
        self.walk.builder.i32(self.walk.target.query_count - 1)
    }

    pub fn is_ray_query(&self, ty: TypeId) -> bool {
        self.types.object(ty).is_some_and(|object| object.kind == ObjectKind::RayQuery)
    }

    pub fn query_pointer(&mut self, number: Value) -> Value {
        Instruction::with_opcode(Opcode::Query).value(number).inferred_opaque().pure(&mut self.emitter())
    }

    /// Gives each query of the function a variable, or all of them one array if any is chosen at run time.
    pub fn declare_queries(&mut self) {
        let count = std::mem::take(&mut self.target.query_count);
        if count == 0 {
            return;
        }
        let code = self.emitter();
        let is_chosen = |inst| code.query_number(inst).is_some_and(|number| !number.is_constant());
        let has_choice = code.ir.body.placed().any(is_chosen);
        let Vulkan { spirv, templates, .. } = &mut self.walk.target;
        let query = spirv.ray_query();
        let (ty, variable_count) = if has_choice { (spirv.array(query, count, None), 1) } else { (query, count) };
        let variables: Vec<_> = (0..variable_count).map(|_| spirv.variable(StorageClass::Function, ty)).collect();
        hlslc_opt::expand(&mut self.walk.builder, |ir, inst| {
            let mut code = Code { ir, spirv, templates };
            let number = code.query_number(inst)?;
            if has_choice {
                let all = code.reference(variables[0]);
                return Some(code.access_chain(all, &[number]));
            }
            let known = code.ir.as_int(number).and_then(|number| variables.get(number as usize));
            Some(code.reference(*known.unwrap_or(&variables[0])))
        });
    }
}

impl Code<'_> {
    fn query_number(&self, inst: InstId) -> Option<Value> {
        let (template, values) = self.templates.of_value(self.ir, inst.value())?;
        (template.opcode == Opcode::Query).then(|| values[0])
    }
}
