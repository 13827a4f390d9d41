//! Answers an editor's question about one name: what it means, and what else could stand in its place.
//!
//! The ordinary check runs with a probe, which keeps what the checker sees at that name. Without one, each hook is
//! a single test. Code that is never checked, such as a template without an instance, sees the names at file scope.

mod builtins;
mod describe;
mod mentions;

use std::ops::Range;

use hlslc_hl::{ExprId, FunctionId, Program, Type};
use hlslc_source::{Diagnostics, Interner, SourceMap, Span, Symbol};
use hlslc_spec::Options;
use hlslc_syntax::ast::{self, Ast};

use self::describe::Describer;
use self::mentions::Collector;
pub use self::mentions::{Mention, Role, mentions};
use crate::names::{Entity, FieldRef, ScopeId, Wanted};
pub use crate::vulkan::{is_vulkan_attribute, vulkan_attribute_names};
use crate::{Checker, Declarations};

#[derive(Clone, Copy)]
pub struct Question {
    pub name: ast::Name,
    pub wants_candidates: bool,
}

#[derive(Debug, Default)]
pub struct Answer {
    /// The checker came to the name. Otherwise the answer is what it would mean at file scope.
    pub is_reached: bool,
    /// The name follows `.` or `::`.
    pub is_member: bool,
    /// One for each overload.
    pub meanings: Vec<Declaration>,
    /// The overload that is called or declared here.
    pub chosen: Option<Declaration>,
    /// The global, or the part of one, that the name stands for.
    pub place: Option<ExprId>,
    /// One for each name that could be written here.
    pub candidates: Vec<Declaration>,
}

/// Something that has a name, as a person would read it.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: String,
    pub kind: Role,
    /// In HLSL, as in `float3 shade(Light light)`.
    pub text: String,
    /// Where each parameter is in the text.
    pub parameters: Vec<Range<usize>>,
    /// Of its name. [`Span::NONE`] for what is built in.
    pub span: Span,
}

/// What the checker has found out about a name.
#[derive(Clone, Copy)]
pub(crate) enum Sighting {
    Declared(Symbol, Entity),
    /// It was looked up.
    Meaning(Symbol, Option<Entity>),
    /// It follows this value and a dot.
    After(ExprId),
    /// It follows the name of this scope and `::`.
    Within(ScopeId),
    Overload(FunctionId),
    IntrinsicCall(ExprId),
}

/// Has a probe only when an editor asks.
#[derive(Default)]
pub(crate) struct Observer(Option<Box<Probe>>);

impl Observer {
    pub fn is_present(&self) -> bool {
        self.0.is_some()
    }
}

enum Probe {
    Question(Sightings),
    Mentions(Collector),
}

/// A template is checked once for each instance, so the first sighting of each kind counts.
struct Sightings {
    question: Question,
    all: Vec<Sighting>,
    /// Taken at once, since the scopes go on to gain later declarations.
    visible: Option<Vec<(Symbol, Entity)>>,
    /// Each declaration of anything with the same spelling.
    namesakes: Vec<(Entity, Span)>,
}

/// Checks as much of a translation unit as is sound. The program that comes back may be incomplete.
pub fn ask(
    ast: &Ast,
    names: Interner,
    options: &Options,
    sources: &SourceMap,
    question: Question,
) -> (Program, Answer) {
    let mut diagnostics = Diagnostics::default();
    let mut checker = Checker::new(Declarations::new(names), ast, options, &mut diagnostics);
    let sightings = Sightings { question, all: Vec::new(), visible: None, namesakes: Vec::new() };
    let answer = match checker.check_with(Probe::Question(sightings)) {
        Some(Probe::Question(sightings)) => checker.answer(sightings, sources),
        _ => Answer::default(),
    };
    (checker.program, answer)
}

fn is_same(first: Entity, second: Entity) -> bool {
    match (first, second) {
        // An enumerator has another type while its enum is open.
        (Entity::Constant { bits: first, .. }, Entity::Constant { bits: second, .. }) => first == second,
        _ => first == second,
    }
}

impl Checker<'_> {
    fn check_with(&mut self, probe: Probe) -> Option<Probe> {
        self.observer.0 = Some(Box::new(probe));
        self.declare_all(self.ast.root);
        self.check_requested_bodies();
        self.observer.0.take().map(|probe| *probe)
    }

    #[inline]
    pub(crate) fn observe(&mut self, name: Span, sighting: Sighting) {
        if self.observer.is_present() {
            self.keep_sighting(name, sighting);
        }
    }

    #[cold]
    fn keep_sighting(&mut self, name: Span, sighting: Sighting) {
        let Some(mut probe) = self.observer.0.take() else { return };
        match (&mut *probe, sighting) {
            (Probe::Mentions(collector), _) => collector.add(name, sighting, &self.declared.scopes, self.scope()),
            (Probe::Question(kept), Sighting::Declared(symbol, _)) if symbol != kept.question.name.symbol => {}
            (Probe::Question(kept), _) => {
                if let Sighting::Declared(_, entity) = sighting {
                    kept.namesakes.push((entity, name));
                }
                kept.all.extend((kept.question.name.span == name).then_some(sighting));
                if kept.question.wants_candidates && !kept.all.is_empty() && kept.visible.is_none() {
                    kept.visible = Some(self.names_visible_in(self.scope(), Wanted::Anything));
                }
            }
        }
        self.observer.0 = Some(probe);
    }

    fn answer(&mut self, probe: Sightings, sources: &SourceMap) -> Answer {
        let Question { name, wants_candidates } = probe.question;
        let (mut meaning, mut receiver, mut qualifier, mut overload, mut call) = (None, None, None, None, None);
        for &sighting in probe.all.iter().rev() {
            match sighting {
                Sighting::Declared(_, entity) => meaning = Some(Some(entity)),
                Sighting::Meaning(_, entity) => meaning = Some(entity),
                Sighting::After(value) => receiver = Some(value),
                Sighting::Within(scope) => qualifier = Some(scope),
                Sighting::Overload(function) => overload = Some(function),
                Sighting::IntrinsicCall(made) => call = Some(made),
            }
        }
        let receiver = receiver.map(|value| self.view_contents(value));
        let is_member = receiver.is_some() || qualifier.is_some();
        let entity = match meaning {
            None if !is_member => self.declared.scopes.visible(ScopeId::FILE, name.symbol, Wanted::Anything),
            meaning => meaning.flatten(),
        };
        let declared = match (receiver, qualifier) {
            _ if !wants_candidates => Vec::new(),
            (Some(value), _) => self.members_of_value(value),
            (_, Some(scope)) => self.members_of(scope),
            _ => probe.visible.unwrap_or_else(|| self.names_visible_in(ScopeId::FILE, Wanted::Anything)),
        };
        let place = entity.and_then(|entity| self.place_of(entity, receiver, name.span));
        let selection =
            receiver.and_then(|value| self.quietly(|checker| checker.select_member(value, name, name.span)));

        let describer = Describer { checker: self, sources, namesakes: &probe.namesakes };
        let text = self.text(name.symbol);
        let meanings = match (entity, selection) {
            (Some(entity), _) => describer.entity(text, entity),
            (None, Some(selection)) => vec![describer.selection(text, selection)],
            (None, None) => describer.builtin(text, receiver),
        };
        let function = overload.map(|function| describer.function(function));
        let chosen = call.and_then(|call| describer.intrinsic_call(call)).or(function);
        let first_meaning = |(name, entity)| describer.entity(self.text(name), entity).into_iter().next();
        let mut candidates: Vec<_> = declared.into_iter().filter_map(first_meaning).collect();
        if wants_candidates && qualifier.is_none() {
            candidates.extend(describer.builtin_candidates(receiver));
        }
        let is_reached = is_member || meaning.is_some() || chosen.is_some();
        Answer { is_reached, is_member, meanings, chosen: chosen.filter(|it| it.name == text), place, candidates }
    }

    fn members_of_value(&mut self, value: ExprId) -> Vec<(Symbol, Entity)> {
        let Type::Struct(id) = self.program.types.get(self.ty(value)) else { return Vec::new() };
        let mut members = self.member_scope(id, Span::NONE).map(|scope| self.members_of(scope)).unwrap_or_default();
        members.retain(|(_, entity)| entity.is_value());
        members
    }

    fn place_of(&mut self, entity: Entity, receiver: Option<ExprId>, span: Span) -> Option<ExprId> {
        match entity {
            Entity::Global(global) => Some(self.global(global, span)),
            Entity::Field(field) => {
                let whole = receiver.or_else(|| self.view_that_holds(field, span))?;
                let owner = self.part_that_is(whole, field.owner)?;
                let is_sound = (field.index as usize) < self.program.types[field.owner].fields.len();
                is_sound.then(|| self.field_of(owner, field.index, span))
            }
            _ => None,
        }
    }

    /// The contents of the first `ConstantBuffer` of the field's struct.
    fn view_that_holds(&mut self, field: FieldRef, span: Span) -> Option<ExprId> {
        let types = &self.program.types;
        let (view, _) = self.program.globals.iter().find(|(_, global)| {
            let object = types.object(global.variable.ty).filter(|object| object.kind.is_buffer_view());
            object.is_some_and(|view| types.get(view.element) == Type::Struct(field.owner))
        })?;
        let view = self.global(view, span);
        Some(self.view_contents(view))
    }
}
