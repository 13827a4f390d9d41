//! Functions that a SPIR-V linker can give to other modules.
//!
//! As in DXC, each parameter is a pointer. The exported function only copies between these and private variables, around a
//! call of the code, which takes nothing.

use hlslc_hl::{Direction, Function, FunctionId, TypeId};
use hlslc_source::Code;
use hlslc_spirv_module::{Id, Instruction, Instructions, Operand, string_operands};
use hlslc_walk::{Place, Root};
use smallvec::SmallVec;
use spirv::{Decoration, FunctionControl, LinkageType, Op, StorageClass};

use crate::lowerer::Lowerer;
use crate::template::Effect;

impl Lowerer<'_> {
    /// Makes the function whose code is being built the body of an export of `id`.
    pub fn connect_export(&mut self, id: FunctionId, name: &str) {
        self.begin_stage();
        let (function, locals) = (&self.walk.program.functions[id], &self.walk.code.locals);
        let variables =
            || function.parameters.iter().map(|parameter| &locals[parameter.local]).chain([&function.result]);
        if variables().any(|variable| self.types.has_object(variable.ty)) {
            return self.error(Code::Unsupported, "in SPIR-V an exported function cannot take or return objects");
        }
        if !self.effects.of_function(id).written_statics.is_empty() {
            return self.error(Code::Unsupported, "in SPIR-V an exported function cannot change a static variable");
        }
        let mut places = SmallVec::<[Place; 8]>::new();
        for (id, variable) in (0..).zip(variables()).filter(|(_, variable)| variable.ty != TypeId::VOID) {
            self.declare_payload(
                id,
                variable,
                StorageClass::Private,
                self.walk.program.text(variable.name),
                Effect::Reads,
            );
            places.push(Place::of(Root::Stage { id, is_writable: true }, variable));
        }
        let parameters = function.parameters.iter().zip(&places);
        let bindings: SmallVec<[_; 8]> = parameters.map(|(it, place)| self.alias(it.local, place.clone())).collect();
        let result = self.invoke(id, &bindings);
        let result = self.read(result);
        places.get(bindings.len()).into_iter().for_each(|place| _ = self.store(place, &result));
        self.add_wrapper(function, name);
    }

    fn add_wrapper(&mut self, function: &Function, name: &str) {
        let (locals, target) = (&self.walk.code.locals, &mut self.walk.target);
        let (spirv, variables) = (&mut target.spirv, &target.stages.payloads);
        let result = target.types.plain(spirv, function.result.ty);
        let types: Vec<Id> =
            function.parameters.iter().map(|it| target.types.plain(spirv, locals[it.local].ty)).collect();
        let pointers: Vec<Id> = types.iter().map(|&ty| spirv.pointer(StorageClass::Function, ty)).collect();
        let (signature, void) = (spirv.function_type(result, &pointers), spirv.void());

        let mut code = Instructions::default();
        let mut add = |op: Op, ty: Option<Id>, operands: &[Operand]| {
            let result = (ty.is_some() || op == Op::Label).then(|| spirv.new_id());
            code.push(Instruction { ty, result, ..Instruction::new(op, operands) });
            result
        };
        let wrapper = add(Op::Function, Some(result), &[FunctionControl::NONE.bits().into(), signature.into()]);
        let parameters: Vec<Id> = pointers.iter().filter_map(|&ty| add(Op::FunctionParameter, Some(ty), &[])).collect();
        let pairs = || function.parameters.iter().zip(&parameters).zip(variables);
        add(Op::Label, None, &[]);
        for ((_, &pointer), own) in pairs().filter(|((it, _), _)| it.direction != Direction::Out) {
            add(Op::CopyMemory, None, &[own.variable.into(), pointer.into()]);
        }
        add(Op::FunctionCall, Some(void), &[target.function.into()]);
        for ((_, &pointer), own) in pairs().filter(|((it, _), _)| it.direction != Direction::In) {
            add(Op::CopyMemory, None, &[pointer.into(), own.variable.into()]);
        }
        match variables.get(parameters.len()).and_then(|own| add(Op::Load, Some(result), &[own.variable.into()])) {
            Some(value) => add(Op::ReturnValue, None, &[value.into()]),
            None => add(Op::Return, None, &[]),
        };
        add(Op::FunctionEnd, None, &[]);

        let wrapper = wrapper.expect("a function has a result");
        spirv.add_function(code);
        spirv.name(wrapper, name);
        let linkage = string_operands(name).chain([(LinkageType::Export as u32).into()]);
        spirv.annotate(Op::Decorate, wrapper, None, Decoration::LinkageAttributes as u32, linkage);
    }
}
