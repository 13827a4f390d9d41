//! Holds ray-tracing shaders to the access qualifiers of their payloads.
//!
//! A driver may drop a field wherever its qualifiers say that it is not needed, so breaking them loses data in silence.
//! Where the flow of control leaves a doubt, there is no warning.

mod uses;

use hlslc_dxil::StageState;
use hlslc_hl::{
    ExprKind, FunctionId, LocalId, Module, PayloadAccess, Program, StructId, Type, TypeId, Types, Variable,
};
use hlslc_source::{Diagnostics, Span};
use hlslc_spec::Stage;

use uses::{Action, FieldId, Use};

/// A field that has qualifiers of its own.
#[derive(Clone, Copy)]
struct Field<'a> {
    id: FieldId,
    name: &'a str,
    access: PayloadAccess,
}

struct Checker<'a> {
    program: &'a Program,
    diagnostics: &'a mut Diagnostics,
}

/// Checks the payloads that each shader receives, and those that its own code traces rays with.
pub(crate) fn check(module: &Module, diagnostics: &mut Diagnostics) {
    if !module.options.has_payload_qualifiers() {
        return note_ignored_qualifiers(module, diagnostics);
    }
    let mut checker = Checker { program: &module.program, diagnostics };
    let mut previous = None;
    for entry in &module.interface.entries {
        // A shader that has several names has an entry for each.
        if let (StageState::Ray(ray), true) = (&entry.state, previous != Some(entry.main.function)) {
            checker.check_shader(entry.main.function, ray.stage);
        }
        previous = Some(entry.main.function);
    }
}

/// Warns of the first qualified payload that a shader receives, unless the options asked to ignore qualifiers.
fn note_ignored_qualifiers(module: &Module, diagnostics: &mut Diagnostics) {
    let Program { functions, code, types, .. } = &module.program;
    let entries = module.interface.entries.iter();
    let receivers = entries.filter(|entry| PayloadAccess::of_stage(entry.state.stage().name()).is_some());
    let mut received = receivers.map(|entry| code.locals[functions[entry.main.function].parameters[0].local].ty);
    if let (Some(id), None) =
        (received.find_map(|ty| payload_struct(types, ty)), module.options.library.payload_qualifiers)
    {
        let message = "payload access qualifiers ignored: they need lib_6_7, or lib_6_6 and -enable-payload-qualifiers";
        diagnostics.warning("payload-access-qualifier", types[id].span, message);
    }
}

fn payload_struct(types: &Types, ty: TypeId) -> Option<StructId> {
    let Type::Struct(id) = types.get(ty) else { return None };
    types[id].payload_access.is_some().then_some(id)
}

impl<'a> Checker<'a> {
    fn check_shader(&mut self, id: FunctionId, stage: Stage) {
        let (code, function) = (&self.program.code, &self.program.functions[id]);
        let stage_access = PayloadAccess::of_stage(stage.name());
        let received = stage_access.map(|_| function.parameters[0].local);
        let mut payloads = Vec::from_iter(received);
        code.walk_body(function.body.unwrap_or_default(), &mut |expr| {
            if let Some(ExprKind::Local(local)) = uses::traced_payload(self.program, expr).map(|it| code[it].kind) {
                payloads.extend((!payloads.contains(&local)).then_some(local));
            }
        });
        for payload in payloads {
            let Variable { ty, span, .. } = code.locals[payload];
            let (fields, uses) = (self.fields(ty, span), uses::list(self.program, id, payload));
            let Some(access) = stage_access.filter(|_| Some(payload) == received) else {
                fields.iter().for_each(|&field| self.check_traces(field, &uses));
                continue;
            };
            fields.iter().for_each(|&field| self.check_received(field, &uses, payload, stage, access));
            for leaving in uses.iter().filter(|found| found.action == Action::Leave) {
                let message = "passing a qualified payload to an external function can cause undefined behavior if the qualifiers differ";
                self.diagnostics.warning("payload-access-call", leaving.span, message);
            }
        }
    }

    /// The fields of a payload of type `ty` and of the payloads in it. Reports what is wrong with the type.
    fn fields(&mut self, ty: TypeId, span: Span) -> Vec<Field<'a>> {
        let (program, mut fields) = (self.program, Vec::new());
        let Some(id) = payload_struct(&program.types, ty) else {
            let name = program.types.as_struct(ty).map_or("", |record| program.text(record.name));
            let message = format!("type '{name}' is used as a payload, so it needs the [raypayload] attribute");
            self.diagnostics.error("payload-access", span, message);
            return fields;
        };
        let (mut pending, mut seen) = (vec![id], vec![id]);
        while let Some(id) = pending.pop() {
            let record = &program.types[id];
            for ((index, field), &access) in (0..).zip(&record.fields).zip(record.payload_access.iter().flatten()) {
                let (name, inner) =
                    (program.text(field.variable.name), payload_struct(&program.types, field.variable.ty));
                let problem = match (inner, access) {
                    (Some(inner), None) => {
                        pending.extend((!seen.contains(&inner)).then_some(inner));
                        seen.push(inner);
                        continue;
                    }
                    (None, Some(access)) => {
                        fields.push(Field { id: (id, index), name, access });
                        continue;
                    }
                    (None, None) if field.is_base => continue,
                    (None, None) => "has no payload access qualifiers",
                    (Some(_), Some(_)) => "is a payload struct, so it cannot have access qualifiers",
                };
                if !self.diagnostics.as_slice().iter().any(|known| known.span == field.variable.span) {
                    self.diagnostics.error(
                        "payload-access",
                        field.variable.span,
                        format!("payload field '{name}' {problem}"),
                    );
                }
            }
        }
        fields
    }

    /// `field` of the payload that a shader of `stage` is given.
    fn check_received(
        &mut self,
        field: Field,
        uses: &[Use],
        payload: LocalId,
        stage: Stage,
        [read, write]: [PayloadAccess; 2],
    ) {
        let (name, stage) = (field.name, stage.name());
        let mut warn = |span, message| self.diagnostics.warning("payload-access-shader", span, message);
        let mut writes = uses.iter().filter(|found| found.may(Action::Write, field.id));
        if !field.access.contains(write) {
            if let Some(last) = writes.rfind(|found| found.field.is_some()) {
                warn(
                    last.span,
                    format!("write will be dropped ('{name}' is not qualified 'write' for shader stage '{stage}')"),
                );
            }
        } else if !field.access.contains(read) && field.access.intersects(PayloadAccess::EARLY_WRITES) {
            let is_optional = |only: &Use| only.reach != usize::MAX;
            if writes.next().is_none_or(is_optional) && writes.next().is_none() {
                let message = format!(
                    "what earlier stages wrote to '{name}' may be lost: stage '{stage}' may write it but not read it, and does not always write it"
                );
                warn(self.program.code.locals[payload].span, message);
            }
        }
        if let Some(span) = first_stale_read(uses, field.id).filter(|_| !field.access.contains(read)) {
            warn(
                span,
                format!("reading undefined value ('{name}' is not qualified 'read' for shader stage '{stage}')"),
            );
        }
    }

    /// `field` of a payload that the shader traces rays with.
    fn check_traces(&mut self, field: Field, uses: &[Use]) {
        let Field { id, name, access } = field;
        for (position, trace) in uses.iter().enumerate().filter(|(_, found)| found.action == Action::Trace) {
            let (before, after) = (&uses[..position], &uses[position + 1..]);
            let mut warn = |code, span, message| self.diagnostics.warning(code, span, message);
            let mut writes = before.iter().filter(|found| found.may(Action::Write, id));
            if access.contains(PayloadAccess::CALLER_WRITE) {
                if writes.next().is_none() && before.iter().all(|found| found.action != Action::Trace) {
                    warn(
                        "payload-access-trace",
                        trace.span,
                        format!("field '{name}' is 'write' for 'caller' but is never written before TraceRay"),
                    );
                }
            } else if writes
                .any(|found| found.reach > position && (found.field.is_some() || found.action == Action::Initialize))
            {
                warn(
                    "payload-access-trace",
                    trace.span,
                    format!("value will be undefined inside TraceRay ('{name}' is not qualified 'write' for 'caller')"),
                );
            }
            let certain = &uses[position + 1..trace.reach.min(uses.len())];
            if access.contains(PayloadAccess::CALLER_READ) {
                if !after.iter().any(|found| found.may(Action::Read, id) || found.action == Action::Trace) {
                    warn(
                        "payload-access-perf",
                        trace.span,
                        format!(
                            "'{name}' is qualified 'read' for 'caller' but is never read after TraceRay (possible performance issue)"
                        ),
                    );
                }
            } else if let Some(span) = first_stale_read(certain, id) {
                warn(
                    "payload-access-trace",
                    span,
                    format!(
                        "reading undefined value ('{name}' is returned from TraceRay but not qualified 'read' for 'caller')"
                    ),
                );
            }
        }
    }
}

/// Where `uses` first read `field` by name, if nothing among them may have written it before.
fn first_stale_read(uses: &[Use], field: FieldId) -> Option<Span> {
    let mut unwritten =
        uses.iter().take_while(|found| !found.may(Action::Write, field) && found.action != Action::Trace);
    unwritten.find(|found| found.action == Action::Read && found.field == Some(field)).map(|found| found.span)
}
