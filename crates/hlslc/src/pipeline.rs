//! Runs the phases in order, up to the goal that the options set.

use std::time::{Duration, Instant};

use hlslc_container::root_signature;
use hlslc_container::{Container, WriteOptions, Written, listing};
use hlslc_debug::{Compiled, Level, Linked, Origin, Pdb};
use hlslc_hl as hl;
use hlslc_hl::outline::Outline;
use hlslc_llvm::bitcode;
use hlslc_preprocess::{Preprocessed, Request, Token, TokenKind, WarningPragmas, literal};
use hlslc_source::{Code, Diagnostics, Interner, Reported, SourceMap, Span, decode};
use hlslc_spec::vulkan::VulkanOptions;
use hlslc_walk::trace::Trace;

use crate::inspect::root_signature_container;
use crate::options::Goal;
use crate::{FileProvider, Options, Output, Session, front, stack};

const MOST_PHASES: usize = 8;

/// Is given bytes that, with the contents of the files read, decide the outcome of a compilation.
pub(crate) type IsKnown<'a> = &'a mut dyn FnMut(&[u8]) -> bool;

/// What a final module is made from, which its debug information describes.
enum Source<'a> {
    Compiled(&'a hl::Module),
    Linked(&'a hlslc_link::Trace),
}

pub(crate) struct Pipeline<'a> {
    options: &'a Options,
    pub sources: SourceMap,
    pub diagnostics: Diagnostics,
    pub warning_pragmas: WarningPragmas,
    pub macros: Vec<Span>,
    pub undefined_macros: Vec<Span>,
    pub includes: Vec<String>,
    pub times: Vec<(&'static str, Duration)>,
    phase_start: Option<Instant>,
    /// Only with `-Zi`. The trace is empty until there is code.
    traced: Option<(Outline, Trace)>,
    /// The sources under the names that `-fdebug-prefix-map` gives them.
    renamed_sources: Option<SourceMap>,
}

impl<'a> Pipeline<'a> {
    pub fn new(options: &'a Options) -> Self {
        let (sources, diagnostics, warning_pragmas, includes, traced, renamed_sources) = Default::default();
        // WebAssembly has no clock.
        let phase_start = cfg!(not(target_family = "wasm")).then(Instant::now);
        Pipeline {
            options,
            sources,
            diagnostics,
            warning_pragmas,
            macros: Vec::new(),
            undefined_macros: Vec::new(),
            includes,
            times: Vec::with_capacity(MOST_PHASES),
            phase_start,
            traced,
            renamed_sources,
        }
    }

    fn finish_phase(&mut self, phase: &'static str) {
        if let Some(latest) = &mut self.phase_start {
            let start = std::mem::replace(latest, Instant::now());
            self.times.push((phase, *latest - start));
        }
    }

    pub fn run(
        &mut self,
        name: &str,
        source: Vec<u8>,
        files: &dyn FileProvider,
        session: Option<&Session>,
        is_known: Option<IsKnown<'_>>,
    ) -> Result<Output, Reported> {
        let options = self.options;
        let mut names = Interner::default();
        let (text, texts) = (decode(source), session.map(Session::texts));
        let request = Request {
            name,
            text,
            options: &options.language,
            settings: &options.preprocessor,
            files,
            texts,
            for_fingerprint: is_known.is_some(),
            is_vulkan_attribute: hlslc_sema::inquiry::is_vulkan_attribute,
        };
        let mut preprocessed =
            hlslc_preprocess::preprocess(request, &mut self.sources, &mut names, &mut self.diagnostics);
        let is_known = is_known.is_some_and(|is_known| {
            self.diagnostics.error_count() == 0 && is_known(&self.fingerprint(name, &preprocessed, &names))
        });
        self.warning_pragmas = std::mem::take(&mut preprocessed.warnings);
        self.diagnostics.wants_extra_warnings = options.warnings.wants_extra(&self.warning_pragmas);
        self.macros = std::mem::take(&mut preprocessed.macros);
        self.undefined_macros = std::mem::take(&mut preprocessed.undefined_macros);
        self.includes = preprocessed.includes.iter().map(ToString::to_string).collect();
        self.finish_phase("preprocess");
        self.diagnostics.check()?;
        if is_known {
            return Err(Reported);
        }
        if options.goal == Goal::Preprocessed {
            return Ok(Output {
                text: hlslc_preprocess::print(&preprocessed, &self.sources, &names),
                ..Output::default()
            });
        }
        let root_signature = self.root_signature(&preprocessed, &names)?;
        if options.goal == Goal::RootSignature {
            return Ok(Output {
                object: root_signature_container(&root_signature.unwrap_or_default()),
                ..Output::default()
            });
        }
        if options.debug.is_wanted() && !options.prefix_map.is_empty() {
            self.renamed_sources = Some(self.sources.renamed(|name| options.prefix_map.apply(name)));
        }
        let needed = stack::needed_for(&preprocessed.tokens, &names);
        stack::run(needed, || self.translate(name, preprocessed, names, session, root_signature)).unwrap_or_else(
            |error| {
                Err(self.diagnostics.error(
                    Code::OutOfMemory,
                    Span::NONE,
                    format!("cannot make a stack for this source: {error}"),
                ))
            },
        )
    }

    /// The `-D` options count only through their effect, unless debug information records them.
    fn fingerprint(&self, name: &str, source: &Preprocessed, names: &Interner) -> Vec<u8> {
        let mut options = self.options.clone();
        if options.debug.level == Level::None {
            options.preprocessor.defines.clear();
        }
        let place = |span: Span| self.sources.position(span.start);
        let warnings: Vec<_> =
            self.diagnostics.as_slice().iter().map(|warning| (&warning.message, place(warning.span))).collect();
        // Going through `Debug` means that no option can be forgotten.
        let mut bytes = hlslc_preprocess::fingerprint(source, &self.sources, names);
        bytes.extend_from_slice(format!("{:?}", (name, options, warnings)).as_bytes());
        bytes
    }

    /// Compiles the macro that `-rootsig-define` or a root signature profile names.
    fn root_signature(&mut self, source: &Preprocessed, names: &Interner) -> Result<Option<Vec<u8>>, Reported> {
        let Some(name) = &self.options.preprocessor.root_signature_macro else { return Ok(None) };
        let tokens = source.root_signature.as_deref();
        let span =
            tokens.and_then(<[_]>::first).copied().or(source.tokens.last()).map_or(Span::NONE, |token| token.span());
        let version = root_signature::Version::from_minor(self.options.language.root_signature_version.minor);
        let compiled = match tokens {
            // As in DXC, a build may give the option to all its shaders.
            None if self.options.goal != Goal::RootSignature => {
                let message = format!("-rootsig-define is ignored, as the macro '{name}' is not defined");
                self.diagnostics.warning(Code::IgnoredOption, Span::NONE, message);
                return Ok(None);
            }
            None => Err(format!("the macro '{name}' is not defined")),
            Some(tokens) => {
                root_signature::compile(&root_signature_text(tokens, names), version).map_err(|error| error.to_string())
            }
        };
        compiled.map(Some).map_err(|problem| {
            self.diagnostics.error(Code::RootSignature, span, format!("root signature error - {problem}"))
        })
    }

    fn translate(
        &mut self,
        name: &str,
        source: Preprocessed,
        names: Interner,
        session: Option<&Session>,
        root_signature: Option<Vec<u8>>,
    ) -> Result<Output, Reported> {
        let language = &self.options.language;
        let (wants_outline, diagnostics) = (self.options.debug.level == Level::Lines, &mut self.diagnostics);
        let mut parsed =
            front::parse(source.tokens, &source.pack_matrix, names, language, wants_outline, session, diagnostics)?;
        self.traced = parsed.outline.take().map(|outline| (outline, Trace::default()));
        self.finish_phase("parse");
        // High-level DXIL reads some functions that nothing calls.
        let program = parsed.check(language, self.options.goal == Goal::HighLevel, &mut self.diagnostics)?;
        self.finish_phase("check");
        let mut module = hlslc_interface::describe_globals(program, language.clone(), &mut self.diagnostics);
        if let Some(vulkan) = &language.vulkan {
            hlslc_interface::describe_entries(&mut module, &mut self.diagnostics)?;
            self.finish_phase("generate");
            return self.lower_to_spirv(&module, vulkan);
        }
        let mut d3d = hlslc_d3d12::describe(&mut module, &mut self.diagnostics)?;
        if language.profile.stage == hlslc_spec::Stage::Library {
            module.options.library.file_name = name.rsplit(['/', '\\']).next().unwrap_or(name).to_owned();
        }
        // As in DXC, `-rootsig-define` does not reach the shaders of a library.
        let root_signature = root_signature.filter(|_| language.profile.stage != hlslc_spec::Stage::Library);
        if let (Some(entry), Some(bytes)) = (d3d.entries.first_mut(), root_signature) {
            entry.root_signature = Some(bytes);
        }
        self.finish_phase("generate");
        if self.options.goal == Goal::HighLevel { self.export(&module, &d3d) } else { self.lower(&module, &d3d) }
    }

    fn origin<'s>(&'s self, source: &'s hl::Module) -> Compiled<'s> {
        let Options { preprocessor, debug, .. } = self.options;
        let files = self.renamed_sources.as_ref().unwrap_or(&self.sources);
        let code = self.traced.as_ref().map(|(outline, trace)| hlslc_debug::Code { outline, source, trace });
        Compiled { files, code, defines: &preprocessor.defines, options: debug }
    }

    #[inline(never)]
    fn export(&mut self, source: &hl::Module, d3d: &hlslc_d3d12::Interface) -> Result<Output, Reported> {
        let trace = self.traced.as_mut().map(|traced| &mut traced.1);
        let mut module = hlslc_export::export(source, d3d, trace, &mut self.diagnostics)?;
        if self.options.debug.level == Level::Lines {
            let origin = self.origin(source);
            origin.describe(&mut module, &origin.sources());
            module.emit_metadata();
        }
        self.finish_phase("export");
        let text = if self.options.listing { listing::module_listing(&module) } else { String::new() };
        let object = bitcode::write(&module.llvm, &bitcode::WriteOptions::default());
        self.finish_phase("write");
        Ok(Output { object, text, module: Some(module), ..Output::default() })
    }

    // Kept apart like the other two goals, or the front end would run below all their frames, on fresh pages.
    #[inline(never)]
    fn lower(&mut self, source: &hl::Module, d3d: &hlslc_d3d12::Interface) -> Result<Output, Reported> {
        let trace = self.traced.as_mut().map(|traced| &mut traced.1);
        let module = hlslc_lower::lower(source, d3d, trace, &mut self.diagnostics)?;
        self.finish_phase("lower");
        self.package(module, Source::Compiled(source))
    }

    #[inline(never)]
    fn lower_to_spirv(&mut self, source: &hl::Module, options: &VulkanOptions) -> Result<Output, Reported> {
        self.diagnostics.check()?;
        let files = self.renamed_sources.as_ref().unwrap_or(&self.sources);
        let nesting = self.traced.as_ref().map(|(outline, _)| |offset| outline.nesting(offset, files));
        let origin = nesting.as_ref().map(|nesting| {
            let words: Vec<_> = self.options.debug.arguments.iter().flat_map(|argument| argument.words()).collect();
            hlslc_spirv_lower::Origin { files, nesting, arguments: words.join(" ") }
        });
        let words = hlslc_spirv_lower::lower(source, options, origin.as_ref(), &mut self.diagnostics)?;
        self.finish_phase("lower");
        let object: Vec<u8> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        let listing =
            || hlslc_spirv_module::Binary::read(&object).expect("a module just written can be read").listing();
        Ok(Output { text: self.options.listing.then(listing).unwrap_or_default(), object, ..Output::default() })
    }

    pub fn link(&mut self, libraries: &[(&str, &[u8])]) -> Result<Output, Reported> {
        let options = self.options;
        if options.goal != Goal::Container {
            return Err(self.diagnostics.error(
                Code::Unsupported,
                Span::NONE,
                "libraries can only be linked into a container",
            ));
        }
        let is_traced = options.debug.level != Level::None;
        let linked = stack::run(stack::FOR_MODULES, || {
            hlslc_link::link(libraries, &options.language, is_traced, &mut self.diagnostics)
        });
        let (module, trace) =
            linked.map_err(|error| self.diagnostics.error(Code::OutOfMemory, Span::NONE, error.to_string()))??;
        self.finish_phase("link");
        self.package(module, Source::Linked(&trace))
    }

    /// Validates and writes a final module.
    fn package(&mut self, mut module: hlslc_dxil::Module, source: Source<'_>) -> Result<Output, Reported> {
        let options = self.options;
        if options.language.validates {
            for violation in hlslc_validate::check_module(&module, options.container.keep_reflection_in_program) {
                self.diagnostics.error(violation.code, Span::at(violation.position), violation.message);
            }
            self.finish_phase("validate");
            self.diagnostics.check()?;
        }
        let root_signature = module.root_signature.as_deref().map(root_signature_container).unwrap_or_default();
        let debug_module = options.debug.is_wanted().then(|| module.clone());
        let write_options @ WriteOptions { sign, .. } = options.write_options();
        let write_options = WriteOptions { sign: sign && debug_module.is_none(), ..write_options };
        let mut written = hlslc_container::write(&mut module, &write_options);
        let pdb = debug_module.and_then(|module| match source {
            Source::Compiled(source) => hlslc_debug::package(&mut written, module, &self.origin(source), sign),
            Source::Linked(trace) => {
                hlslc_debug::package(&mut written, module, &Linked::new(trace, &options.debug), sign)
            }
        });
        let Pdb { name: pdb_name, bytes: pdb } = pdb.unwrap_or_default();
        let Written { container: object, reflection, hash } = written;
        let text = match options.listing {
            true if options.debug.embed => Container::parse(&object)
                .and_then(|container| listing::container_listing(&container))
                .expect("a container just written can be read"),
            true => listing::compiled_listing(&module, &object),
            false => String::new(),
        };
        self.finish_phase("write");
        let (hash, module) = (hash.to_vec(), Some(module));
        Ok(Output { object, text, reflection, hash, root_signature, pdb, pdb_name, module })
    }
}

/// The contents of the macro's strings. As in DXC, the quotes are optional.
fn root_signature_text(tokens: &[Token], names: &Interner) -> String {
    let text = |token: &Token| match token.kind {
        TokenKind::String => literal::unescape(token.text(names)),
        _ => token.text(names).to_owned(),
    };
    tokens.iter().map(text).collect()
}
