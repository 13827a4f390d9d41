//! Follows the debug information of the libraries through a link. No decision about the code depends on it.
//!
//! The code always comes from a library's `DXIL` part. Its debug module has the same instructions, and among them the
//! calls that tell of variables. What it says of an instruction is kept as a [`Site`], whose index is the instruction's
//! `position`, which every pass hands on.

use hlslc_dxil::{self as dxil, VariableLayout};
use hlslc_llvm::{self as llvm, BlockId, Body, FunctionId, InstId, MdId, MdKind, Value, ValueKind};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

const DEBUG_PREFIX: &str = "llvm.dbg.";
pub(crate) const LIFETIME_PREFIX: &str = "llvm.lifetime.";

/// How the linked code came from the libraries.
#[derive(Default)]
pub struct Trace {
    /// In the order of the inputs.
    pub libraries: Vec<TracedLibrary>,
    /// By position, less one.
    sites: Vec<Site>,
    pub functions: Vec<TracedFunction>,
}

#[derive(Default)]
pub struct TracedLibrary {
    pub name: String,
    pub debug_module: Option<dxil::Module>,
    /// Whether any of its code is linked.
    pub is_used: bool,
    /// What the functions and globals of the debug module have become.
    pub symbols: FxHashMap<Value, Value>,
}

/// One instruction of a library, in one of the places that it is inlined.
#[derive(Clone)]
pub struct Site {
    pub library: usize,
    /// In the library's debug module.
    pub location: Option<MdId>,
    /// The position of the call that the linker has inlined it into, or 0.
    pub call: u32,
    /// These come just before the instruction.
    pub notes: Vec<Note>,
}

/// A call of `llvm.dbg.value` or `llvm.dbg.declare`. Its nodes are in the library's debug module.
#[derive(Clone)]
pub struct Note {
    pub variable: MdId,
    pub expression: MdId,
    pub location: MdId,
    pub layout: Option<VariableLayout>,
    pub is_address: bool,
    pub operand: Operand,
}

#[derive(Clone, Copy)]
pub enum Operand {
    /// A value of the code that is being linked.
    Code(Value),
    /// A constant of the debug module.
    Constant(Value),
    Unknown,
}

/// A function of the result.
pub struct TracedFunction {
    pub function: FunctionId,
    /// The first [moment](llvm::History) after its body was built.
    pub end: u32,
    pub records: Vec<Record>,
}

/// A note at its place in a function of the result, before optimisation.
pub struct Record {
    pub block: BlockId,
    pub moment: u32,
    /// The position of the site, and the index of the note there.
    pub note: (u32, usize),
    /// What an [`Operand::Code`] has become: a value for each of its scalars, or none if it is unknown.
    pub values: SmallVec<[Value; 4]>,
}

impl Trace {
    pub fn site(&self, position: u32) -> Option<&Site> {
        self.sites.get((position as usize).checked_sub(1)?)
    }

    fn add(&mut self, site: Site) -> u32 {
        self.sites.push(site);
        self.sites.len() as u32
    }

    /// Gives a position to each instruction of `body`, which is a clone of the function `id` of a library's `code`.
    pub(crate) fn enter(&mut self, library: usize, code: &llvm::Module, id: FunctionId, body: &mut Body) {
        self.libraries[library].is_used = true;
        let debug = self.libraries[library].debug_module.as_ref().map(|module| &module.llvm);
        let described = debug.and_then(|debug| sites(library, debug, debug.find_function(&code[id].name)?, body));
        let bare = Site { library, location: None, call: 0, notes: Vec::new() };
        let sites = described.unwrap_or_else(|| body.placed().map(|inst| (inst, bare.clone())).collect());
        for (inst, site) in sites {
            body[inst].position = self.add(site);
        }
    }

    /// The position for a copy of the instruction at `position` in place of `call`. `copy` gives each value's copy.
    pub(crate) fn inline(&mut self, position: u32, call: u32, copy: impl Fn(Value) -> Value) -> u32 {
        let Some(mut site) = self.site(position).cloned() else { return 0 };
        for note in &mut site.notes {
            if let Operand::Code(value) = &mut note.operand {
                *value = copy(*value);
            }
        }
        self.add(Site { call, ..site })
    }

    /// `copy_of` gives what a function or a global of the library's `code` has become.
    pub(crate) fn match_symbols(
        &mut self,
        library: usize,
        code: &llvm::Module,
        copy_of: impl Fn(Value) -> Option<Value>,
    ) {
        let TracedLibrary { debug_module: Some(debug), symbols, .. } = &mut self.libraries[library] else { return };
        let by_name: FxHashMap<_, _> = named_values(code).collect();
        let copies = named_values(&debug.llvm).filter_map(|(name, value)| Some((value, copy_of(*by_name.get(name)?)?)));
        symbols.extend(copies);
    }
}

fn named_values(module: &llvm::Module) -> impl Iterator<Item = (&str, Value)> {
    let functions = module.live_functions().map(|(id, function)| (&*function.name, id.value()));
    functions.chain(module.live_globals().map(|(id, global)| (&*global.name, id.value())))
}

/// The site of each instruction of `body`, unless the function `id` of the debug module has other code.
fn sites(library: usize, debug: &llvm::Module, id: FunctionId, body: &Body) -> Option<Vec<(InstId, Site)>> {
    let described = &debug[id].body;
    let calls =
        |inst, prefix| described.as_call(inst).is_some_and(|(callee, _)| debug[callee].name.starts_with(prefix));
    let code: Vec<_> = described.placed().filter(|&inst| !calls(inst, DEBUG_PREFIX)).collect();
    if !code.iter().map(|&inst| described[inst].op).eq(body.placed().map(|inst| body[inst].op)) {
        return None;
    }
    let twins: FxHashMap<_, _> = code.into_iter().zip(body.placed()).collect();
    let operand = |value: Value| match value.kind() {
        ValueKind::Inst(inst) => twins.get(&inst).map(|twin| Operand::Code(twin.value())),
        ValueKind::Argument(argument) => (argument.index() < body.params.len()).then_some(Operand::Code(value)),
        _ => Some(Operand::Constant(value)),
    };
    let note = |inst: InstId| {
        let (held, variable, expression, is_address) = match *described.as_call(inst)?.1 {
            [held, _, variable, expression] => (held, variable, expression, false),
            [held, variable, expression] => (held, variable, expression, true),
            _ => return None,
        };
        // DXC leaves an empty node where it has lost the value.
        let held = debug.metadata.as_value(held.as_metadata()?).and_then(operand);
        Some(Note {
            variable: variable.as_metadata()?,
            expression: expression.as_metadata()?,
            location: described.attachment(inst, MdKind::DBG)?,
            layout: VariableLayout::of(debug, described, inst),
            is_address,
            operand: held.unwrap_or(Operand::Unknown),
        })
    };
    let (mut sites, mut notes) = (Vec::new(), Vec::new());
    for inst in described.placed() {
        match twins.get(&inst) {
            None => notes.extend(note(inst)),
            // These are not linked, so the notes wait for the next instruction.
            Some(_) if calls(inst, LIFETIME_PREFIX) => {}
            Some(&twin) => {
                let location = described.attachment(inst, MdKind::DBG);
                sites.push((twin, Site { library, location, call: 0, notes: std::mem::take(&mut notes) }));
            }
        }
    }
    Some(sites)
}
