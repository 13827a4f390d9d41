//! The names of globals and functions in LLVM: Microsoft's C++ mangling, with DXC's additions for HLSL.

use hlslc_dxil::MANGLED_PREFIX;
use hlslc_source::Symbol;
use hlslc_spec::object::ObjectKind;
use smallvec::SmallVec;

use hlslc_hl::names::{is_class, numeric_template, object_arguments};
use hlslc_hl::{Direction, FunctionId, GlobalId, Modifiers, Module, Object, Parameter, Program, Scalar, Scope};
use hlslc_hl::{Storage, Storing, TemplateArgument, Type, TypeId};

/// A name or parameter type that was written before is repeated as one digit.
const BACK_REFERENCES: usize = 10;

/// Nested templates can double the work at each level, so deeper arguments are written as the number of their type.
const DEEPEST_TEMPLATE: u32 = 8;

#[rustfmt::skip]
const OPERATORS: [(&str, &str); 37] = [
    ("=", "4"), (">>", "5"), ("<<", "6"), ("!", "7"), ("==", "8"), ("!=", "9"), ("[]", "A"), ("->", "C"), ("*", "D"),
    ("++", "E"), ("--", "F"), ("-", "G"), ("+", "H"), ("&", "I"), ("/", "K"), ("%", "L"), ("<", "M"), ("<=", "N"),
    (">", "O"), (">=", "P"), (",", "Q"), ("()", "R"), ("~", "S"), ("^", "T"), ("|", "U"), ("&&", "V"), ("||", "W"),
    ("*=", "X"), ("+=", "Y"), ("-=", "Z"), ("/=", "_0"), ("%=", "_1"), (">>=", "_2"), ("<<=", "_3"), ("&=", "_4"),
    ("|=", "_5"), ("^=", "_6"),
];

fn scalar_code(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "_N",
        Scalar::Int16 => "F",
        Scalar::Uint16 => "G",
        Scalar::Int32 | Scalar::LiteralInt => "H",
        Scalar::Uint32 => "I",
        Scalar::Int64 => "_J",
        Scalar::Uint64 => "_K",
        Scalar::Float16 => "$f16@",
        Scalar::Float32 | Scalar::LiteralFloat => "M",
        Scalar::Float64 => "N",
        Scalar::Half => "$halff@",
        Scalar::Min12Int => "$min12i@",
        Scalar::Min16Int => "$min16i@",
        Scalar::Min16Uint => "$min16ui@",
        Scalar::Min10Float => "$min10f@",
        Scalar::Min16Float => "$min16f@",
        Scalar::Int8Packed => "$i8_4pk@",
        Scalar::Uint8Packed => "$ui8_4pk@",
    }
}

/// The mangled name. An entry point keeps its plain name instead.
pub fn function_name(module: &Module, id: FunctionId) -> String {
    let mut mangler = Mangler::new(&module.program, MANGLED_PREFIX);
    mangler.function(id);
    mangler.text
}

/// The mangled name, or the plain one for a static at file scope.
pub fn global_name(module: &Module, id: GlobalId) -> String {
    let global = &module.program.globals[id];
    if global.storage == Storage::Static && global.scope == Scope::File {
        return module.program.text(global.variable.name).to_owned();
    }
    let mut mangler = Mangler::new(&module.program, MANGLED_PREFIX);
    mangler.name(module.program.text(global.variable.name));
    if let Storage::Uniform(Some(block)) = global.storage {
        mangler.name(module.program.text(module.program.constant_blocks[block].name));
        mangler.text.push('@');
    } else {
        mangler.scope(global.scope);
    }
    mangler.text.push(match global.scope {
        Scope::Struct(_) => '2',
        Scope::Function(_) => '4',
        _ => '3',
    });
    let is_constant =
        matches!(global.storage, Storage::Uniform(_)) && !module.program.types.has_object(global.variable.ty);
    let is_const = is_constant || global.variable.modifiers.contains(Modifiers::CONST);
    mangler.variable_type(global.variable.ty, is_const, global.storage == Storage::Groupshared);
    mangler.text
}

/// What tells one parameter type from another: the type, and whether it is written and whether it is const.
type ParameterKey = (Type, bool, bool);

struct Mangler<'a> {
    program: &'a Program,
    text: String,
    template_depth: u32,
    names: SmallVec<[String; 4]>,
    parameters: SmallVec<[ParameterKey; BACK_REFERENCES]>,
}

impl<'a> Mangler<'a> {
    fn new(program: &'a Program, start: &str) -> Self {
        Mangler {
            program,
            text: start.to_owned(),
            template_depth: 0,
            names: SmallVec::new(),
            parameters: SmallVec::new(),
        }
    }

    fn digit(&mut self, value: usize) {
        self.text.push(char::from(b'0' + value as u8));
    }

    fn number(&mut self, value: i64) {
        if value < 0 {
            self.text.push('?');
        }
        match value.unsigned_abs() {
            small @ 1..=10 => self.digit(small as usize - 1),
            other => {
                let nibbles = (0..=other.max(1).ilog(16)).rev().map(|position| (other >> (4 * position)) as u8 & 0xF);
                self.text.extend(nibbles.map(|nibble| char::from(b'A' + nibble)));
                self.text.push('@');
            }
        }
    }

    fn name(&mut self, name: &str) {
        if let Some(position) = self.names.iter().position(|known| known == name) {
            return self.digit(position);
        }
        if self.names.len() < BACK_REFERENCES {
            self.names.push(name.to_owned());
        }
        self.text.extend([name, "@"]);
    }

    /// A template's arguments are mangled apart, with back references of their own.
    fn instance_text(&self, name: &str, arguments: &[TemplateArgument]) -> String {
        let mut inner = Mangler { template_depth: self.template_depth + 1, ..Mangler::new(self.program, "?$") };
        inner.function_or_operator(name);
        for argument in arguments {
            match *argument {
                TemplateArgument::Integer(value) => {
                    inner.text.push_str("$0");
                    inner.number(value);
                }
                TemplateArgument::Type(ty) | TemplateArgument::Const(ty) if inner.template_depth > DEEPEST_TEMPLATE => {
                    inner.number(ty.index() as i64)
                }
                TemplateArgument::Type(ty) | TemplateArgument::Const(ty) => {
                    let qualifier = element_qualifier(matches!(argument, TemplateArgument::Const(_)), false);
                    inner.text.push_str(if self.program.types.is_array(ty) { "$$B" } else { qualifier });
                    inner.ty(ty, qualifier);
                }
            }
        }
        inner.text
    }

    fn instance(&mut self, name: &str, arguments: &[TemplateArgument]) {
        if arguments.is_empty() { self.name(name) } else { self.name(&self.instance_text(name, arguments)) }
    }

    fn tag_name(&self, name: Symbol) -> &'a str {
        if name == Symbol::EMPTY { "<unnamed-tag>" } else { self.program.text(name) }
    }

    /// The names around a declaration, innermost first, and the mark that ends them.
    fn scope(&mut self, mut scope: Scope) {
        let program = self.program;
        loop {
            match scope {
                Scope::File => break,
                Scope::Namespace(id) => {
                    let namespace = &program.namespaces[id];
                    self.name(if namespace.name == Symbol::EMPTY { "?A" } else { program.text(namespace.name) });
                    scope = namespace.scope;
                }
                Scope::Struct(id) => {
                    self.instance(self.tag_name(program.types[id].name), &program.types[id].template_arguments);
                    scope = program.types[id].scope;
                }
                Scope::Function(id) => {
                    self.text.push_str("?1??");
                    self.function(id);
                    break;
                }
            }
        }
        self.text.push('@');
    }

    fn record(&mut self, is_class: bool, name: &str, arguments: &[TemplateArgument], scope: Scope) {
        self.text.push(if is_class { 'V' } else { 'U' });
        self.instance(name, arguments);
        self.scope(scope);
    }

    /// `qualifier` goes before the element of an array.
    fn ty(&mut self, ty: TypeId, qualifier: &str) {
        let types = &self.program.types;
        match types.get(ty) {
            Type::Void => self.text.push('X'),
            Type::String => self.text.push_str("PBD"),
            Type::Numeric(numeric) => match numeric_template(numeric) {
                Some((name, arguments)) => self.record(true, name, &arguments, Scope::File),
                None => self.text.push_str(scalar_code(numeric.scalar)),
            },
            Type::Enum(id) => {
                self.text.push_str("W4");
                self.name(self.tag_name(types.enums[id].name));
                self.scope(types.enums[id].scope);
            }
            Type::Struct(id) => {
                let record = &types[id];
                self.record(record.is_class, self.tag_name(record.name), &record.template_arguments, record.scope);
            }
            Type::Object(object) if object.kind == ObjectKind::HitObject => {
                self.text.push('V');
                object.kind.name().rsplit("::").for_each(|name| self.name(name));
                self.scope(Scope::File);
            }
            Type::Object(object) => {
                self.record(is_class(object.kind), object.kind.name(), &object_arguments(object), Scope::File);
            }
            Type::Array { .. } => self.array(ty, qualifier),
        }
    }

    fn array(&mut self, mut ty: TypeId, qualifier: &str) {
        let mut lengths = SmallVec::<[u32; 4]>::new();
        while let Type::Array { element, length } = self.program.types.get(ty) {
            lengths.push(length.unwrap_or(0));
            ty = element;
        }
        self.text.push('Y');
        self.number(lengths.len() as i64);
        lengths.into_iter().for_each(|length| self.number(length.into()));
        self.text.push_str(qualifier);
        self.ty(ty, "");
    }

    /// An array is mangled as a pointer to its element.
    fn variable_type(&mut self, ty: TypeId, is_const: bool, is_groupshared: bool) {
        let constness = if is_const { 'B' } else { 'A' };
        let Type::Array { element, .. } = self.program.types.get(ty) else {
            self.ty(ty, "");
            return self.text.push(constness);
        };
        let constness = if self.program.types.innermost(element) == element { constness } else { 'A' };
        self.text.extend([if is_const { 'Q' } else { 'P' }, constness]);
        self.ty(element, element_qualifier(is_const, is_groupshared));
        self.text.push(constness);
    }

    fn function_or_operator(&mut self, name: &str) {
        let symbol = name.strip_prefix("operator").map(str::trim);
        match OPERATORS.iter().find(|operator| Some(operator.0) == symbol) {
            Some((_, code)) => self.text.extend(["?", code]),
            None => self.name(name),
        }
    }

    fn function(&mut self, id: FunctionId) {
        let program = self.program;
        let function = &program.functions[id];
        let name = program.text(function.result.name);
        if function.template_arguments.is_empty() {
            self.function_or_operator(name);
        } else {
            let instance = self.instance_text(name, &function.template_arguments);
            self.text.extend([&instance, "@"]);
        }
        self.scope(function.scope);
        let this = function.parameters.first().filter(|_| function.is_method);
        self.text.push_str(match (this.map(|this| this.direction), function.scope) {
            (Some(Direction::In), _) => "QBA",
            (Some(_), _) => "QAA",
            (None, Scope::Struct(_)) => "SA",
            (None, _) => "YA",
        });
        let result = program.types.get(function.result.ty);
        let is_scalar = matches!(result, Type::Numeric(numeric) if numeric_template(numeric).is_none());
        if let Type::Array { .. } = result {
            self.text.push_str("$$B");
        } else if result != Type::Void && function.result.modifiers.contains(Modifiers::CONST) {
            self.text.push_str("?B");
        } else if !is_scalar && result != Type::Void {
            self.text.push_str("?A");
        }
        self.ty(function.result.ty, "");
        let parameters = &function.parameters[usize::from(function.is_method)..];
        parameters.iter().for_each(|&parameter| self.parameter(parameter));
        self.text.push_str(if parameters.is_empty() { "XZ" } else { "@Z" });
    }

    fn parameter(&mut self, parameter: Parameter) {
        let variable = &self.program.code.locals[parameter.local];
        let types = &self.program.types;
        let is_array = types.innermost(variable.ty) != variable.ty;
        let is_numeric = types.numeric(variable.ty).is_some();
        let is_written = parameter.direction != Direction::In && (is_array || is_numeric);
        let is_const = variable.modifiers.contains(Modifiers::DECLARED_CONST);
        let stored_alike = |object| Type::Object(Object { storing: Storing::default(), ..object });
        let ty = types.object(variable.ty).map_or(types.get(variable.ty), stored_alike);
        let key = (ty, parameter.direction != Direction::In, is_const);
        if let Some(position) = self.parameters.iter().position(|&known| known == key) {
            return self.digit(position);
        }
        let start = self.text.len();
        if is_written && is_numeric {
            self.text.push_str("AIA");
        }
        self.ty(variable.ty, element_qualifier(is_const, is_written));
        if self.text.len() > start + 1 && self.parameters.len() < BACK_REFERENCES {
            self.parameters.push(key);
        }
    }
}

/// An address space or `restrict` qualifies an element without making it const.
fn element_qualifier(is_const: bool, is_qualified: bool) -> &'static str {
    match (is_const, is_qualified) {
        (true, _) => "$$CB",
        (false, true) => "$$CA",
        (false, false) => "",
    }
}
