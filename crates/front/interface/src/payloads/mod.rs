//! Holds ray-tracing shaders to the access qualifiers of their payloads.
//!
//! A driver may drop a field wherever its qualifiers say that it is not needed, so breaking them loses data in silence.
//! Where the flow of control leaves a doubt, there is no warning.

mod uses;

use hlslc_hl::{ExprKind, FunctionId, Module, PayloadAccess, Program, StructId, Type, TypeId, Types, Variable};
use hlslc_source::{Code, Diagnostics, Span};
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
        if entry.stage.is_ray_tracing() && previous != Some(entry.main.function) {
            checker.check_shader(entry.main.function, entry.stage);
        }
        previous = Some(entry.main.function);
    }
}

/// Warns of the first qualified payload that a shader receives, unless the options asked to ignore qualifiers.
fn note_ignored_qualifiers(module: &Module, diagnostics: &mut Diagnostics) {
    let Program { functions, code, types, .. } = &module.program;
    let entries = module.interface.entries.iter();
    let receivers = entries.filter(|entry| PayloadAccess::of_stage(entry.stage.name()).is_some());
    let mut received = receivers.map(|entry| code.locals[functions[entry.main.function].parameters[0].local].ty);
    if let (Some(id), None) =
        (received.find_map(|ty| payload_struct(types, ty)), module.options.library.payload_qualifiers)
    {
        let message = "payload access qualifiers ignored: they need lib_6_7, or lib_6_6 and -enable-payload-qualifiers";
        diagnostics.warning(Code::PayloadAccessQualifier, types[id].span, message);
    }
}

fn payload_struct(types: &Types, ty: TypeId) -> Option<StructId> {
    let Type::Struct(id) = types.get(ty) else { return None };
    types[id].payload_access.is_some().then_some(id)
}

impl<'a> Checker<'a> {
    fn check_shader(&mut self, id: FunctionId, stage: Stage) {
        let (code, function) = (&self.program.code, &self.program.functions[id]);
        let received = PayloadAccess::of_stage(stage.name()).map(|_| function.parameters[0].local);
        let mut payloads = Vec::from_iter(received);
        code.walk_body(function.body.unwrap_or_default(), &mut |expr| {
            if let Some(ExprKind::Local(local)) = uses::traced_payload(self.program, expr).map(|it| code[it].kind) {
                payloads.extend((!payloads.contains(&local)).then_some(local));
            }
        });
        for payload in payloads {
            let Variable { ty, span, .. } = code.locals[payload];
            let (fields, uses) = (self.fields(ty, span), uses::list(self.program, id, payload));
            if Some(payload) == received {
                fields.iter().for_each(|&field| self.check_received(field, &uses, span, stage.name()));
            }
            for (position, found) in uses.iter().enumerate() {
                match (found.action, Some(payload) == received) {
                    (Action::Trace, false) => fields.iter().for_each(|&field| {
                        self.check_sent(field, &uses, position);
                        self.check_returned(field, &uses, position);
                    }),
                    (Action::Leave, true) => {
                        let message =
                            "passing a qualified payload to an external function, whose qualifiers may differ";
                        self.diagnostics.warning(Code::PayloadAccessCall, found.span, message);
                    }
                    _ => {}
                }
            }
        }
    }

    /// The fields of a payload of type `ty` and of the payloads in it. Reports what is wrong with the type.
    fn fields(&mut self, ty: TypeId, span: Span) -> Vec<Field<'a>> {
        let (program, mut fields) = (self.program, Vec::new());
        let mut structs = Vec::from_iter(payload_struct(&program.types, ty));
        if structs.is_empty() {
            let name = program.types.as_struct(ty).map_or("", |record| program.text(record.name));
            let message = format!("type '{name}' is used as a payload, so it needs the [raypayload] attribute");
            self.diagnostics.error(Code::PayloadAccess, span, message);
        }
        let mut next = 0;
        while let Some(&id) = structs.get(next) {
            next += 1;
            let record = &program.types[id];
            for ((index, field), &access) in (0..).zip(&record.fields).zip(record.payload_access.iter().flatten()) {
                let variable = &field.variable;
                match (payload_struct(&program.types, variable.ty), access) {
                    (Some(inner), None) => structs.extend((!structs.contains(&inner)).then_some(inner)),
                    (Some(_), Some(_)) => {
                        self.refuse(variable, "is a payload struct, so it cannot have access qualifiers")
                    }
                    (None, Some(access)) => {
                        fields.push(Field { id: (id, index), name: program.text(variable.name), access })
                    }
                    (None, None) if field.is_base => {}
                    (None, None) => self.refuse(variable, "has no payload access qualifiers"),
                }
            }
        }
        fields
    }

    /// Reports `field` once, however many shaders use it.
    fn refuse(&mut self, field: &Variable, problem: &str) {
        if self.diagnostics.as_slice().iter().all(|known| known.span != field.span) {
            let message = format!("payload field '{}' {problem}", self.program.text(field.name));
            self.diagnostics.error(Code::PayloadAccess, field.span, message);
        }
    }

    /// `field` of the payload that a shader of `stage` is given, and declares at `span`.
    fn check_received(&mut self, field: Field, uses: &[Use], span: Span, stage: &str) {
        let (Field { id, name, access }, Some([read, write])) = (field, PayloadAccess::of_stage(stage)) else { return };
        let mut warn = |span, message| self.diagnostics.warning(Code::PayloadAccessShader, span, message);
        let lacks = |keyword| format!("'{name}' is not qualified '{keyword}' for shader stage '{stage}'");
        let mut writes = uses.iter().filter(|found| found.may(Action::Write, id));
        if !access.contains(write) {
            if let Some(last) = writes.rfind(|found| found.field.is_some()) {
                warn(last.span, format!("write will be dropped ({})", lacks("write")));
            }
        } else if !access.contains(read) && access.intersects(PayloadAccess::EARLY_WRITES) {
            let is_optional = |only: &Use| only.reach != usize::MAX;
            if writes.next().is_none_or(is_optional) && writes.next().is_none() {
                let cause = format!("'{stage}' is qualified only to write it, and does not always do so");
                warn(span, format!("what earlier stages wrote to '{name}' may be lost: {cause}"));
            }
        }
        if let Some(span) = first_stale_read(uses, id).filter(|_| !access.contains(read)) {
            warn(span, format!("reading undefined value ({})", lacks("read")));
        }
    }

    /// What the caller gives `field` before the `TraceRay` at `position` among `uses`.
    fn check_sent(&mut self, Field { id, name, access }: Field, uses: &[Use], position: usize) {
        let mut writes = uses[..position].iter().filter(|found| found.may(Action::Write, id));
        let is_certain =
            |write: &Use| write.reach > position && (write.field.is_some() || write.action == Action::Initialize);
        let is_first = uses[..position].iter().all(|found| found.action != Action::Trace);
        let message = match access.contains(PayloadAccess::CALLER_WRITE) {
            true if is_first && writes.next().is_none() => {
                format!("field '{name}' is 'write' for 'caller' but is never written before TraceRay")
            }
            false if writes.any(is_certain) => {
                format!("value will be undefined inside TraceRay ('{name}' is not qualified 'write' for 'caller')")
            }
            _ => return,
        };
        self.diagnostics.warning(Code::PayloadAccessTrace, uses[position].span, message);
    }

    /// What the caller does with `field` after the `TraceRay` at `position` among `uses`.
    fn check_returned(&mut self, Field { id, name, access }: Field, uses: &[Use], position: usize) {
        let (trace, after) = (uses[position], position + 1);
        if access.contains(PayloadAccess::CALLER_READ) {
            if !uses[after..].iter().any(|found| found.may(Action::Read, id) || found.action == Action::Trace) {
                let message = format!("'{name}' is qualified 'read' for 'caller' but is never read after TraceRay");
                self.diagnostics.warning(Code::PayloadAccessPerf, trace.span, message);
            }
        } else if let Some(span) = first_stale_read(&uses[after..trace.reach.min(uses.len())], id) {
            let cause = format!("'{name}' is returned from TraceRay but not qualified 'read' for 'caller'");
            self.diagnostics.warning(Code::PayloadAccessTrace, span, format!("reading undefined value ({cause})"));
        }
    }
}

/// Where `uses` first read `field` by name, if nothing among them may have written it before.
fn first_stale_read(uses: &[Use], field: FieldId) -> Option<Span> {
    let mut unwritten =
        uses.iter().take_while(|found| !found.may(Action::Write, field) && found.action != Action::Trace);
    unwritten.find(|found| found.action == Action::Read && found.field == Some(field)).map(|found| found.span)
}
