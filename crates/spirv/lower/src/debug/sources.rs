//! The files of a module, and what compiled them.

use hlslc_hl as hl;
use hlslc_spirv_module::{Id, Module, Operand, Version, string_operands};
use spirv::{NonsemanticShaderDebuginfo100Op as Node, Op, SourceLanguage};

use super::{Describer, Field};

/// So many bytes of text fit in any instruction that holds some.
const LONGEST_PIECE: usize = 4 * (u16::MAX as usize - 8);
const DEBUG_VERSION: u32 = 1;
const DWARF_VERSION: u32 = 4;

pub(super) const COMPILER: &str = concat!("hlslc ", env!("CARGO_PKG_VERSION"));

pub(super) struct File<'a> {
    name: &'a str,
    pub string: Id,
    /// Its `DebugSource`, if the information is rich, and else `string` again.
    pub source: Id,
}

/// A source offset as nodes have it.
#[derive(Clone, Copy)]
pub(super) struct Site {
    /// Among the files.
    pub file: usize,
    pub line: u32,
    pub column: u32,
}

/// The start of an `OpSource`.
fn language(source: &hl::Module) -> [Operand; 2] {
    let model = source.options.profile.model;
    [SourceLanguage::HLSL as u32, u32::from(model.major) * 100 + u32::from(model.minor) * 10].map(Operand::Literal)
}

/// All that a module without debug information says of its source.
pub(crate) fn add_plain_source(spirv: &mut Module, source: &hl::Module) {
    spirv.add_source(Op::Source, &language(source));
}

/// At least one, and none with a null character, which would end it.
fn pieces(mut text: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    while pieces.is_empty() || !text.is_empty() {
        let (piece, rest) =
            (0..=LONGEST_PIECE.min(text.len())).rev().find_map(|end| text.split_at_checked(end)).unzip();
        pieces.push(piece.unwrap_or_default().replace('\0', " "));
        text = rest.unwrap_or_default();
    }
    pieces
}

impl Describer<'_> {
    pub(super) fn add_sources(&mut self, spirv: &mut Module, source: &hl::Module) {
        let (files, wanted) = (self.origin.files, self.wanted);
        for file in files.written_files().filter(|_| wanted.file) {
            if self.files.iter().all(|known| known.name != &*file.name) {
                let (string, text) = (spirv.string(&file.name), wanted.source.then(|| pieces(&file.text)));
                let source = self.add_file(spirv, language(source), string, text.unwrap_or_default());
                self.files.push(File { name: &file.name, string, source });
            }
        }
        match (self.files.first(), self.set) {
            (None, _) => add_plain_source(spirv, source),
            (Some(main), Some(_)) => {
                let [version, dwarf, language] =
                    [DEBUG_VERSION, DWARF_VERSION, SourceLanguage::HLSL as u32].map(Field::Number);
                let unit =
                    self.node(spirv, Node::DebugCompilationUnit, &[version, dwarf, Field::Id(main.source), language]);
                spirv.keep(*self.unit.insert(unit));
            }
            _ => {}
        }
        // Debuggers look for the second under this name, to compile the shader again.
        let steps = [COMPILER.to_owned(), format!("dxc-cl-option: {}", self.arguments())];
        for step in
            steps.iter().filter(|_| wanted.tool && spirv.environment.version >= Version::V1_1).collect::<Vec<_>>()
        {
            spirv.add_source(Op::ModuleProcessed, &string_operands(step).collect::<Vec<_>>());
        }
    }

    /// As much of the command line as an instruction holds.
    pub(super) fn arguments(&self) -> String {
        pieces(&self.origin.arguments).swap_remove(0)
    }

    /// Gives what [`File::source`] holds.
    fn add_file(&self, spirv: &mut Module, language: [Operand; 2], name: Id, mut text: Vec<String>) -> Id {
        let mut source = name;
        if self.set.is_some() {
            // `OpenCL.DebugInfo.100` cannot continue a text, so a long one goes in the `OpSource`.
            let text = if self.wanted.non_semantic || text.len() == 1 { std::mem::take(&mut text) } else { Vec::new() };
            let fields: Vec<_> = [Field::Id(name)].into_iter().chain(text.first().map(|it| Field::Text(it))).collect();
            source = self.node(spirv, Node::DebugSource, &fields);
            spirv.keep(source);
            for piece in text.iter().skip(1) {
                let continued = self.distinct_node(spirv, Node::DebugSourceContinued, &[Field::Text(piece)]);
                spirv.keep(continued);
            }
        }
        let first = text.first().into_iter().flat_map(|piece| string_operands(piece));
        spirv.add_source(Op::Source, &language.into_iter().chain([name.into()]).chain(first).collect::<Vec<_>>());
        for piece in text.iter().skip(1) {
            spirv.add_source(Op::SourceContinued, &string_operands(piece).collect::<Vec<_>>());
        }
        source
    }

    pub(super) fn site(&self, offset: u32) -> Option<Site> {
        let position = self.origin.files.physical_position(offset)?;
        let file = self.files.iter().position(|file| file.name == position.file)?;
        Some(Site { file, line: position.line, column: position.column })
    }

    /// The source, line and column of a node. Line 0 of the main file is nowhere.
    pub(super) fn site_fields(&self, offset: u32) -> [Field<'static>; 3] {
        let Site { file, line, column } = self.site(offset).unwrap_or(Site { file: 0, line: 0, column: 0 });
        [Field::Id(self.files[file].source), Field::Number(line), Field::Number(column)]
    }
}
