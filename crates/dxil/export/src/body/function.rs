//! Whole functions: parameters, results and the initialisation of globals.

use hlslc_dxil::Mark;
use hlslc_hl::{Function, FunctionId, GlobalId, LocalId, Parameter, TypeId};
use hlslc_llvm::{self as llvm, Value};
use hlslc_walk::trace::{Fact, FrameId, FunctionTrace, Record, Subject};

use super::Emitter;
use super::place::{Address, Place};
use crate::exporter::Exporter;

impl<'m> Exporter<'m> {
    /// Writes the body of `function`, which starts by calling `initializer` if there is one.
    pub(crate) fn define(&mut self, function: FunctionId, initializer: Option<llvm::FunctionId>) {
        let (source, declared) = (&self.program.functions[function], self.function(function));
        let Some(statements) = source.body.filter(|_| self.module.llvm[declared].is_declaration()) else { return };
        // What its locals may stand in for is known once the whole function has been read.
        self.effects.of_function(function);
        let mut emitter = Emitter::new(self, declared, Some(source));
        emitter.trace = emitter.exporter.trace.is_some().then(|| FunctionTrace::new(declared, function));
        if let Some(initializer) = initializer {
            emitter.builder().call(initializer, &[]);
        }
        let returned = emitter.receive_arguments(source);
        if let Some(entry) = emitter.exporter.d3d.entries.iter().find(|entry| entry.main.function == function) {
            emitter.create_node_ports(entry);
        }
        emitter.statements(statements);
        emitter.enter(emitter.exit);
        let result = returned.map(|result| emitter.load(Place::Memory(result)));
        emitter.finish(declared, result);
    }

    /// Writes `function` so that it gives `globals` their first values, in order.
    pub(crate) fn define_initializer(&mut self, function: llvm::FunctionId, globals: &[GlobalId]) {
        let mut emitter = Emitter::new(self, function, None);
        for &global in globals {
            let place = emitter.global(global);
            let (address, global) = (emitter.in_memory(place), &emitter.program.globals[global]);
            emitter.span = global.variable.span;
            match global.initializer {
                Some(initializer) => emitter.initialize(address, initializer),
                None => emitter.construct_objects(address),
            }
        }
        emitter.finish(function, None);
    }
}

impl Emitter<'_, '_> {
    /// Gives each parameter and the result an address. Returns the result's, if it is returned as a value.
    fn receive_arguments(&mut self, function: &Function) -> Option<Address> {
        for (position, parameter) in self.program.positioned_parameters(function) {
            let address = self.receive(parameter, Value::argument(position));
            self.locals.insert(parameter.local, address);
            self.trace_local(parameter.local, address);
        }
        if let Some(pointer) = self.program.result_position(function).map(Value::argument) {
            self.body.set_name(pointer, "agg.result");
            self.result = Some(Address::of_variable(pointer, &function.result));
            return None;
        }
        self.result = (function.result.ty != TypeId::VOID).then(|| self.allocate(&function.result));
        self.result.inspect(|result| self.body.set_name(result.pointer, "retval"))
    }

    /// Notes for debug information that the life of `local` begins.
    pub(super) fn trace_local(&mut self, local: LocalId, Address { pointer: address, .. }: Address) {
        let (subject, fact) = (Subject::Local(local, FrameId::OUTERMOST), Fact::Stored { column: None, address });
        if let Some(trace) = &mut self.trace {
            trace.records.push(Record { subject, block: self.block, moment: self.body.insts.len() as u32, fact });
        }
    }

    fn receive(&mut self, parameter: Parameter, argument: Value) -> Address {
        let variable = &self.program.code.locals[parameter.local];
        self.name(argument, variable);
        if self.program.is_received_by_pointer(parameter) {
            return Address::of_variable(argument, variable);
        }
        let copy = self.allocate(variable);
        self.body.set_name(copy.pointer, format!("{}.addr", self.program.text(variable.name)));
        self.mark(copy.pointer, Mark::Temporary);
        self.store(Place::Memory(copy), argument);
        copy
    }
}
