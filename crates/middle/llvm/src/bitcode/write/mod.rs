//! Writes a module as bitcode, with its blocks in the order that DXC uses.

mod constants;
mod function;
mod instruction;
mod metadata;
mod numbering;
mod stream;
mod tables;
mod value_numbers;

use super::codes::{self, block, encode_align};
use crate::{Function, Global, Linkage, Module};
use numbering::Numbering;
use stream::Stream;
use value_numbers::ValueNumbers;

/// Which parts of a module to write. The default is all of it.
#[derive(Clone, Copy)]
pub struct WriteOptions<'a> {
    /// Without bodies, every function is written as an external declaration.
    pub bodies: bool,
    /// Chooses named metadata by its name.
    pub keep_named: &'a dyn Fn(&str) -> bool,
    /// Whether to write the names of instructions, arguments and blocks.
    pub value_names: bool,
}

impl Default for WriteOptions<'_> {
    fn default() -> Self {
        WriteOptions { bodies: true, keep_named: &|_| true, value_names: true }
    }
}

impl WriteOptions<'_> {
    fn defines(&self, function: &Function) -> bool {
        self.bodies && !function.is_declaration()
    }
}

/// The bitcode of `module`, a whole number of 32-bit words long.
pub fn write(module: &Module, options: &WriteOptions<'_>) -> Vec<u8> {
    let numbering = &Numbering::new(module, options);
    let stream = Stream::with_capacity(estimated_size(module, options));
    let mut writer = Writer { module, options, numbering, function_values: None, stream };
    writer.write_module();
    writer.stream.finish()
}

fn estimated_size(module: &Module, options: &WriteOptions<'_>) -> usize {
    const BASE_BYTES: usize = 2048;
    const BYTES_PER_RECORD: usize = 10;
    let defined = module.functions.iter().filter(|function| options.defines(function));
    let inst_count: usize = defined.flat_map(|function| &function.body.blocks).map(Vec::len).sum();
    BASE_BYTES + BYTES_PER_RECORD * (inst_count + module.metadata.count())
}

struct Writer<'a> {
    module: &'a Module,
    options: &'a WriteOptions<'a>,
    numbering: &'a Numbering<'a>,
    /// The numbers of the module's values, and of those of the latest function.
    function_values: Option<ValueNumbers>,
    stream: Stream,
}

impl Writer<'_> {
    fn write_module(&mut self) {
        let module = self.module;
        let open = self.stream.enter(block::MODULE);
        self.stream.record(codes::module::VERSION, &[codes::module::RELATIVE_IDS]);
        self.write_attributes();
        self.write_types();
        self.write_comdats();
        self.write_text(codes::module::TRIPLE, &module.triple);
        self.write_text(codes::module::DATA_LAYOUT, &module.data_layout);
        let (mut section_count, mut comdat_count) = (0, 0);
        for (_, global) in module.live_globals() {
            self.write_global(global, &mut section_count, &mut comdat_count);
        }
        for (_, function) in module.live_functions() {
            self.write_prototype(function, &mut comdat_count);
        }
        self.write_constants();
        self.write_metadata();
        self.write_attachment_kinds();
        self.write_symbols();
        for (_, function) in module.live_functions() {
            if self.options.defines(function) {
                function::write_function(self, function);
            }
        }
        self.stream.exit(open);
    }

    fn write_text(&mut self, code: u64, text: &str) {
        if !text.is_empty() {
            self.stream.push_bytes(text);
            self.stream.emit(code);
        }
    }

    fn write_comdats(&mut self) {
        let options = self.options;
        for name in self.module.comdats(|function| options.defines(function)) {
            self.stream.extend([codes::module::COMDAT_ANY, name.len() as u64]);
            self.stream.push_bytes(name);
            self.stream.emit(codes::module::COMDAT);
        }
    }

    fn write_global(&mut self, global: &Global, section_count: &mut u64, comdat_count: &mut u64) {
        let section = global.section.as_deref().filter(|name| !name.is_empty()).map_or(0, |name| {
            self.write_text(codes::module::SECTION_NAME, name);
            *section_count += 1;
            *section_count
        });
        let address_space = u64::from(global.address_space) << codes::module::GLOBAL_ADDRESS_SPACE_SHIFT;
        self.stream.extend([
            self.numbering.of_type(global.ty),
            address_space | codes::module::GLOBAL_EXPLICIT_TYPE | u64::from(global.is_constant),
            global.initializer.map_or(0, |value| u64::from(self.numbering.of_value(value)) + 1),
            global.linkage as u64,
            encode_align(global.align),
            section,
        ]);
        if global.unnamed_addr || global.has_comdat {
            *comdat_count += u64::from(global.has_comdat);
            let [visibility, thread_local, externally_initialized, storage_class] = [0; 4];
            let (unnamed_addr, comdat) =
                (global.unnamed_addr.into(), if global.has_comdat { *comdat_count } else { 0 });
            self.stream.extend([visibility, thread_local, unnamed_addr, externally_initialized, storage_class, comdat]);
        }
        self.stream.emit(codes::module::GLOBAL);
    }

    fn write_prototype(&mut self, function: &Function, comdat_count: &mut u64) {
        let is_defined = self.options.defines(function);
        let has_comdat = is_defined && function.has_comdat;
        *comdat_count += u64::from(has_comdat);
        let [section, visibility, collector, prologue, storage_class, prefix, personality] = [0; 7];
        let record = [
            self.numbering.of_type(function.ty),
            function.calling_convention.into(),
            u64::from(!is_defined),
            if is_defined { function.linkage } else { Linkage::External } as u64,
            self.numbering.of_attributes(&function.attributes),
            encode_align(function.align),
            section,
            visibility,
            collector,
            function.unnamed_addr.into(),
            prologue,
            storage_class,
            if has_comdat { *comdat_count } else { 0 },
            prefix,
            personality,
        ];
        self.stream.record(codes::module::FUNCTION, &record);
    }

    fn write_symbols(&mut self) {
        let open = self.stream.enter(block::SYMBOLS);
        let abbreviation = self.stream.define_text(codes::symbol::VALUE, true);
        let globals = self.module.live_globals().map(|(_, global)| &global.name);
        let functions = self.module.live_functions().map(|(_, function)| &function.name);
        for (number, name) in (0..).zip(globals.chain(functions)).filter(|(_, name)| !name.is_empty()) {
            self.stream.text(abbreviation, Some(number), name.as_bytes());
        }
        self.stream.exit(open);
    }
}
