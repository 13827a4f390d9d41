//! Structs, classes and interfaces.

use hlslc_hl::{self as hl, Field, FunctionId, Struct, StructId, Type, TypeId, Variable};
use hlslc_source::{Arena, Code, Freeze, LayeredMap, List, Reported, Span, Symbol};
use hlslc_syntax::ast::{self, DeclKind, Modifiers, RecordKind};
use smallvec::SmallVec;

use super::enumeration::EnumInfo;
use super::field::Layout;
use crate::convert::Elements;
use crate::names::{Entity, FieldRef, ScopeId, Wanted};
use crate::template::StructOrigin;
use crate::{Checked, Checker};

/// What analysis knows of a struct, besides its fields.
#[derive(Clone, Default)]
pub(crate) struct Record {
    pub(super) state: RecordState,
    pub origin: StructOrigin,
    pub elements: Elements,
    /// How many types nest in its fields.
    depth: u32,
    /// Its `operator T()` methods.
    pub(super) conversions: Vec<FunctionId>,
    is_interface: bool,
    /// Marked `[[nodiscard]]`.
    pub(super) must_be_used: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum RecordState {
    /// Only declared, or an instance of a template that nothing has needed yet.
    #[default]
    Undefined,
    Open(ScopeId),
    Complete(ScopeId),
    Invalid,
}

/// The structs and enums.
#[derive(Clone, Default)]
pub(crate) struct Records {
    /// Parallel to the program's.
    pub(super) enums: Arena<hl::EnumId, EnumInfo>,
    /// The type that each definition has made, in each instance that it is part of.
    pub(super) defined_types: LayeredMap<(ast::DeclId, hl::Scope), TypeId>,
    all: LayeredMap<StructId, Record>,
    /// Methods whose bodies wait for the end of the outermost struct.
    pub(super) deferred_methods: Vec<FunctionId>,
}

impl Freeze for Records {
    fn freeze(&mut self) -> usize {
        self.all.freeze() + self.defined_types.freeze()
    }
}

impl Records {
    /// `None` for a built-in struct that nothing has looked into yet.
    pub fn get(&self, id: StructId) -> Option<&Record> {
        self.all.get(&id)
    }

    pub fn is_interface(&self, id: StructId) -> bool {
        self.get(id).is_some_and(|record| record.is_interface)
    }

    /// How many types nest in the struct.
    pub fn depth(&self, id: StructId) -> u32 {
        self.get(id).map_or(0, |record| record.depth) + 1
    }

    /// Whether its definition has begun.
    pub fn is_defined(&self, id: StructId) -> bool {
        self.get(id).is_none_or(|record| record.state != RecordState::Undefined)
    }

    pub fn conversions(&self, id: StructId) -> &[FunctionId] {
        self.get(id).map_or(&[], |record| &record.conversions)
    }

    /// The type that `decl` has defined in `owner`.
    pub fn defined_by(&self, decl: ast::DeclId, owner: hl::Scope) -> Option<TypeId> {
        self.defined_types.get(&(decl, owner)).copied()
    }
}

impl Checker<'_> {
    pub fn add_struct(&mut self, owner: hl::Scope, name: ast::Name) -> (StructId, TypeId) {
        let id = self.program.types.structs.push(Struct::new(name.symbol, owner, name.span));
        self.declared.records.all.insert(id, Record::default());
        (id, self.program.types.intern(Type::Struct(id)))
    }

    /// Declares the struct that `struct name` first mentions, in the function or else the namespace around that.
    pub fn introduce_struct(&mut self, name: ast::Name) -> Checked<TypeId> {
        let is_local = matches!(self.owner(), hl::Scope::Function(_));
        let home = if is_local { self.scope() } else { self.declared.scopes.namespace_around(self.scope()) };
        // In a template, it may have been declared since.
        if let Some(Entity::Tag(ty)) = self.declared.scopes.declared(home, name.symbol, Wanted::Type) {
            return Ok(ty);
        }
        self.in_scope(home, |checker| {
            let (_, ty) = checker.add_struct(checker.owner(), name);
            checker.declare(name, Entity::Tag(ty)).map(|()| ty)
        })
    }

    /// A built-in struct gets its record when it is first asked for.
    pub fn record(&mut self, id: StructId) -> &mut Record {
        self.declared.records.all.get_or_insert_with(id, || {
            let scope = self.declared.scopes.add(ScopeId::FILE, hl::Scope::Struct(id));
            for (index, field) in (0..).zip(&self.program.types[id].fields) {
                self.declared.scopes.bind(
                    scope,
                    field.variable.name,
                    Entity::Field(FieldRef { owner: id, index, bit_field: None }),
                );
            }
            Record { state: RecordState::Complete(scope), ..Record::default() }
        })
    }

    pub(super) fn declare_record(&mut self, decl: ast::DeclId, written: ast::Record) -> Checked<()> {
        let ast::Decl { name, qualifier, .. } = self.ast[decl];
        let home = qualifier.map_or(Ok(self.scope()), |qualifier| self.resolve_scope(qualifier))?;
        let scope = if qualifier.is_some() { self.declared.scopes.add_outlying(home, self.scope()) } else { home };
        let is_generic = self.declared.scopes.is_generic(scope);
        let earlier = self.declared.scopes.declared(home, name.symbol, Wanted::Type).and_then(Entity::as_type);
        let (id, ty) = match earlier.map(|earlier| (self.program.types.get(earlier.ty), earlier.ty)) {
            Some((Type::Struct(id), ty))
                if written.members.is_none() || self.record(id).state == RecordState::Undefined =>
            {
                (id, ty)
            }
            // An explicit specialisation has come first.
            Some(_) if qualifier.is_some() && is_generic => return Ok(()),
            _ => self.add_struct(self.declared.scopes.owner(home), name),
        };
        self.declared.records.defined_types.insert((decl, self.owner()), ty);
        let declared = self.in_scope(home, |checker| checker.declare(name, Entity::Tag(ty)));
        if written.members.is_some() {
            let is_lazy =
                is_generic && name.symbol != Symbol::EMPTY && !self.is_in_function(self.declared.scopes.owner(home));
            let postponed = is_lazy.then(|| (decl, self.declared.scopes.vantage(scope)));
            if self.record(id).origin.postpone(postponed) && is_generic {
                return self.redefinition(name);
            }
            if !is_lazy {
                self.in_scope(scope, |checker| checker.define_struct(id, decl))?;
            }
        }
        declared
    }

    /// Gives a struct the members of its definition `decl`, whose names are looked up from the current scope.
    pub fn define_struct(&mut self, id: StructId, decl: ast::DeclId) -> Checked<()> {
        let decl = &self.ast[decl];
        let DeclKind::Record(written @ ast::Record { members: Some(members), .. }) = decl.kind else { return Ok(()) };
        self.mark_struct(id, decl.attributes);
        let scope = self.declared.scopes.add(self.scope(), hl::Scope::Struct(id));
        let (name, ty) = (self.program.types[id].name, self.program.types.intern(Type::Struct(id)));
        if name != Symbol::EMPTY {
            self.declared.scopes.bind(scope, name, Entity::Tag(ty));
        }
        self.program.types[id].is_class = written.kind != RecordKind::Struct;
        self.record(id).state = RecordState::Open(scope);
        self.record(id).is_interface = written.kind == RecordKind::Interface;

        let is_nested = matches!(self.owner(), hl::Scope::Struct(outer) if matches!(self.record(outer).state, RecordState::Open(_)));
        let waiting = self.declared.records.deferred_methods.len();
        let mut layout = Layout::new(id);
        let outcome = self.elsewhere(scope, |checker| {
            match checker.ast[written.bases] {
                [base, ..] if written.kind == RecordKind::Interface => {
                    checker.error(Code::BaseType, checker.ast[base].span, "an interface cannot have a base");
                }
                _ => checker.add_bases(written.bases, &mut layout),
            }
            checker.add_members(members, &mut layout);
            checker.finish_struct(id, scope, layout)
        });
        if outcome.is_err() {
            self.record(id).state = RecordState::Invalid;
        }
        if !is_nested {
            for method in self.declared.records.deferred_methods.split_off(waiting) {
                self.check_pending_body(method);
            }
        }
        outcome.and_then(|()| self.qualify_payload(id, decl, members))
    }

    fn add_bases(&mut self, bases: List<ast::TypeId>, layout: &mut Layout) {
        let mut has_concrete_base = false;
        for &base in &self.ast[bases] {
            let span = self.ast[base].span;
            let dependence = self.type_dependence(base);
            let added = self.complete_type(base).and_then(|base| {
                let Type::Struct(id) = self.program.types.get(base.ty) else {
                    return self.fail(Code::BaseType, span, format!("'{}' cannot be a base", self.type_name(base.ty)));
                };
                if !self.record(id).is_interface && std::mem::replace(&mut has_concrete_base, true) {
                    return self.fail(Code::BaseType, span, "only one base may be something other than an interface");
                }
                let members = self.member_scope(id, span)?;
                self.declared.scopes.import_base(self.scope(), members, dependence);
                Ok(Field { is_base: true, ..Field::new(Variable::new(Symbol::EMPTY, base.ty, span)) })
            });
            match self.recover(added, span) {
                Some(field) => layout.fields.push(field),
                None => layout.is_broken = true,
            }
        }
        // Methods and static members may convert to a base before the struct is complete.
        self.program.types[layout.owner].fields.clone_from(&layout.fields);
    }

    fn add_members(&mut self, members: List<ast::DeclId>, layout: &mut Layout) {
        for &member in &self.ast[members] {
            let decl = &self.ast[member];
            match decl.kind {
                DeclKind::Variable(variable) if !self.ast[variable.ty].modifiers.contains(Modifiers::STATIC) => {
                    self.declared.scopes.advance(self.scope());
                    let outcome = match self.record(layout.owner).is_interface {
                        true => self.fail(Code::InterfaceMember, decl.name.span, "an interface cannot have fields"),
                        false => self.add_field(decl, variable, layout),
                    };
                    layout.is_broken |= outcome.is_err();
                    self.finish_decl(outcome, decl);
                }
                DeclKind::Alias(ty) if decl.name.span.start > self.ast[ty].span.start => {
                    self.error(
                        Code::NestedTypedef,
                        decl.name.span,
                        "a struct cannot have a typedef; write 'using Name = Type;'",
                    );
                    self.check_decl(member);
                }
                kind => {
                    layout.is_broken |= matches!(kind, DeclKind::Unparsed(_));
                    self.check_decl(member);
                }
            }
        }
    }

    fn finish_struct(&mut self, id: StructId, scope: ScopeId, layout: Layout) -> Checked<()> {
        let depth = layout.fields.iter().map(|field| self.type_depth(field.variable.ty)).max().unwrap_or(0);
        let elements = self.elements_of(&layout.fields, layout.padding);
        self.program.types.complete_struct(id, layout.fields);
        let record = self.record(id);
        (record.state, record.depth, record.elements) = (RecordState::Complete(scope), depth, elements);
        self.check_type_depth(depth, self.program.types[id].span)?;
        // An editor still wants to know of the sound members.
        if layout.is_broken && !self.observer.is_present() { Err(Reported) } else { Ok(()) }
    }

    /// The scope of a struct's members, which may still be open.
    pub fn member_scope(&mut self, id: StructId, span: Span) -> Checked<ScopeId> {
        if self.record(id).state == RecordState::Undefined {
            self.define_on_demand(id, span)?;
        }
        match self.record(id).state {
            RecordState::Open(scope) | RecordState::Complete(scope) => Ok(scope),
            RecordState::Undefined => self.incomplete(id, span),
            RecordState::Invalid => Err(Reported),
        }
    }

    pub fn require_complete(&mut self, ty: TypeId, span: Span) -> Checked<()> {
        let Type::Struct(id) = self.program.types.get(self.program.types.innermost(ty)) else { return Ok(()) };
        self.member_scope(id, span)?;
        if let RecordState::Open(_) = self.record(id).state { self.incomplete(id, span) } else { Ok(()) }
    }

    fn incomplete<T>(&mut self, id: StructId, span: Span) -> Checked<T> {
        let ty = self.program.types.intern(Type::Struct(id));
        self.fail(Code::IncompleteType, span, format!("'{}' is not yet defined", self.type_name(ty)))
    }

    /// The fields that lead from `derived` to its `base`: none if they are the same.
    pub fn base_path(&self, derived: StructId, base: StructId) -> Option<SmallVec<[u32; 4]>> {
        self.path_to_part(derived, base, |field| field.is_base)
    }

    /// The fields that lead from `whole` to a `part`, if each is one that `leads_on`.
    pub fn path_to_part(
        &self,
        whole: StructId,
        part: StructId,
        leads_on: fn(&Field) -> bool,
    ) -> Option<SmallVec<[u32; 4]>> {
        if whole == part {
            return Some(SmallVec::new());
        }
        (0..).zip(&self.program.types[whole].fields).filter(|(_, field)| leads_on(field)).find_map(|(index, field)| {
            let Type::Struct(direct) = self.program.types.get(field.variable.ty) else { return None };
            let mut path = self.path_to_part(direct, part, leads_on)?;
            path.insert(0, index);
            Some(path)
        })
    }
}
