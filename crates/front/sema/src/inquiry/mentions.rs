//! Lists every name that the checker resolves, each with its declaration.

use hlslc_hl::{Function, FunctionId, LocalId, Scope};
use hlslc_source::{Diagnostics, Interner, Span, Symbol};
use hlslc_spec::Options;
use hlslc_syntax::ast::{Ast, DeclKind, Name};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Probe, Sighting, is_same};
use crate::names::{Callable, Entity, ScopeId, Scopes};
use crate::template::TemplateId;
use crate::{Checker, Declarations};

/// One name in the source. In a template there is one for each instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mention {
    /// For a name in the body of a macro, that of the macro where it is used.
    pub span: Span,
    /// The name in the declaration, or [`Span::NONE`] for what is built in.
    pub declaration: Span,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Local,
    Parameter,
    Global,
    Field,
    Constant,
    Function,
    Method,
    Type,
    Namespace,
}

/// What a name has been found to mean. Functions and variables may yet be declared again, so their places come last.
#[derive(Clone, Copy)]
enum Referent {
    Entity { entity: Entity, declared_at: Span },
    Function(FunctionId),
    Builtin(Role),
}

#[derive(Default)]
pub(super) struct Collector {
    found: Vec<(Span, Referent)>,
    declared: FxHashMap<Symbol, Vec<(Entity, ScopeId, Span)>>,
    /// The last name that followed `::`, and the scope before that.
    qualified: Option<(Span, ScopeId)>,
}

/// Checks as much of a translation unit as is sound.
pub fn mentions(ast: &Ast, names: Interner, options: &Options) -> Vec<Mention> {
    let mut diagnostics = Diagnostics::default();
    let mut checker = Checker::new(Declarations::new(names), ast, options, &mut diagnostics);
    match checker.check_with(Probe::Mentions(Collector::default())) {
        Some(Probe::Mentions(collector)) => collector.finish(&checker),
        _ => Vec::new(),
    }
}

/// Each method that implements that of an interface, as a mention of it: the two must have one name.
fn implementations(checker: &Checker<'_>) -> Vec<Mention> {
    let program = &checker.program;
    let methods = program.functions.iter().filter_map(|(_, function)| match function.scope {
        Scope::Struct(owner) if function.is_method => Some((owner, function)),
        _ => None,
    });
    let (required, own): (Vec<_>, Vec<_>) =
        methods.partition(|&(owner, _)| checker.declared.records.is_interface(owner));
    let types = |it: &Function| Vec::from_iter(it.parameters.iter().skip(1).map(|it| program.code.locals[it.local].ty));
    let mut found = Vec::new();
    for (interface, wanted) in required {
        for &(owner, method) in own.iter().filter(|it| it.1.result.name == wanted.result.name) {
            if types(method) == types(wanted) && checker.base_path(owner, interface).is_some() {
                found.push(Mention { span: method.result.span, declaration: wanted.result.span, role: Role::Method });
            }
        }
    }
    found
}

impl Collector {
    fn add_declaration(&mut self, name: Name, entity: Entity, scope: ScopeId) {
        let mut declared_at = name.span;
        // The others know their own place.
        if !matches!(entity, Entity::Local(_) | Entity::Global(_) | Entity::Functions(_)) {
            let namesakes = self.declared.entry(name.symbol).or_default();
            // A struct or a namespace may be declared again.
            declared_at = namesakes.iter().find(|it| (it.0, it.1) == (entity, scope)).map_or(name.span, |it| it.2);
            namesakes.push((entity, scope, name.span));
        }
        self.found.push((name.span, Referent::Entity { entity, declared_at }));
    }

    /// `around` are the scopes that the name is in, from the innermost.
    fn add_use(&mut self, name: Name, entity: Entity, around: impl Iterator<Item = ScopeId>) {
        let namesakes = self.declared.get(&name.symbol).map_or(&[][..], Vec::as_slice);
        let equal = || namesakes.iter().rev().filter(|&&(other, ..)| is_same(other, entity));
        // Two aliases or constants may be equal, and then only their scopes tell them apart.
        let qualifier = self.qualified.filter(|last| last.0 == name.span).map(|last| last.1);
        let nearest = qualifier.into_iter().chain(around).find_map(|scope| equal().find(|it| it.1 == scope));
        // Inside a template, its name stands for the instance.
        let template = || namesakes.iter().rfind(|it| matches!((it.0, entity), (Entity::Template(_), Entity::Tag(_))));
        let declared_at = nearest.or_else(|| equal().next()).or_else(template).map_or(Span::NONE, |it| it.2);
        self.found.push((name.span, Referent::Entity { entity, declared_at }));
    }

    /// The name stands in `scope`.
    pub(super) fn add(&mut self, name: Span, sighting: Sighting, scopes: &Scopes, scope: ScopeId) {
        match sighting {
            Sighting::Within(scope) => self.qualified = Some((name, scope)),
            Sighting::Overload(function) => self.found.push((name, Referent::Function(function))),
            Sighting::IntrinsicCall(_) => self.found.push((name, Referent::Builtin(Role::Function))),
            Sighting::After(_) => self.found.push((name, Referent::Builtin(Role::Field))),
            Sighting::Declared(symbol, entity) => self.add_declaration(Name { symbol, span: name }, entity, scope),
            Sighting::Meaning(symbol, Some(entity)) => {
                self.add_use(Name { symbol, span: name }, entity, scopes.ancestors(scope))
            }
            Sighting::Meaning(_, None) => {}
        }
    }

    fn finish(self, checker: &Checker<'_>) -> Vec<Mention> {
        let program = &checker.program;
        let all_parameters = program.functions.iter().flat_map(|(_, function)| &function.parameters);
        let parameters: FxHashSet<LocalId> = all_parameters.map(|parameter| parameter.local).collect();
        let function = |id: FunctionId| {
            let function = &program.functions[id];
            (function.result.span, if function.is_method { Role::Method } else { Role::Function })
        };
        let template = |id: TemplateId| {
            let decl = &checker.ast[checker.declared.templates[id].primary.decl];
            let role = match decl.kind {
                DeclKind::Function(_) => Role::Function,
                DeclKind::Variable(_) => Role::Global,
                _ => Role::Type,
            };
            (decl.name.span, role)
        };
        let resolve = |referent| {
            let (entity, declared_at) = match referent {
                Referent::Function(id) => return Some(function(id)),
                Referent::Builtin(role) => return Some((Span::NONE, role)),
                Referent::Entity { entity, declared_at } => (entity, declared_at),
            };
            Some(match entity {
                Entity::Local(id) if parameters.contains(&id) => (program.code.locals[id].span, Role::Parameter),
                Entity::Local(id) => (program.code.locals[id].span, Role::Local),
                Entity::Global(id) => (program.globals[id].variable.span, Role::Global),
                Entity::Functions(overloads) => match checker.declared.scopes.overloads[overloads] {
                    [Callable::Function(id)] => function(id),
                    [Callable::Template(id)] => template(id),
                    _ => return None,
                },
                Entity::Template(id) => template(id),
                Entity::Intrinsic(_) => (Span::NONE, Role::Function),
                Entity::Field(_) => (declared_at, Role::Field),
                Entity::Constant { .. } => (declared_at, Role::Constant),
                Entity::Tag(_) | Entity::Alias(_) | Entity::BuiltinTemplate(_) => (declared_at, Role::Type),
                Entity::Namespace(_) => (declared_at, Role::Namespace),
                Entity::Ambiguous | Entity::Invalid => return None,
            })
        };
        let mention =
            |(span, referent)| resolve(referent).map(|(declaration, role)| Mention { span, declaration, role });
        let mut mentions: Vec<_> = self.found.into_iter().filter_map(mention).collect();
        mentions.extend(implementations(checker));
        let declared = mentions.iter().filter(|mention| mention.declaration != Span::NONE);
        let declarations = Vec::from_iter(declared.map(|&mention| Mention { span: mention.declaration, ..mention }));
        mentions.extend(declarations);
        // Of those in one place, the first is the most telling.
        let is_vague = |mention: &Mention| (mention.declaration == Span::NONE, mention.role == Role::Field);
        mentions.sort_by_key(|mention| (mention.span.start, is_vague(mention), mention.declaration.start));
        mentions.dedup();
        mentions
    }
}
