//! Functions, lexical blocks and the calls that were inlined.

use hlslc_hl::{self as hl, Type};
use hlslc_spirv_module::{Id, Module};
use hlslc_walk::trace::FrameId;
use spirv::NonsemanticShaderDebuginfo100Op as Node;

use super::sources::COMPILER;
use super::types::PUBLIC;
use super::{Body, Describer, Field};
use crate::emit::{Line, Location, Scope};

impl Describer<'_> {
    pub(super) fn entry_function(&mut self, spirv: &mut Module, source: hl::FunctionId, code: Id) -> Id {
        let function = self.new_function(spirv, source, Some(code));
        spirv.keep(function);
        if self.wanted.non_semantic {
            let fields = [Field::Id(function), self.unit(), Field::Text(COMPILER), Field::Text(&self.arguments())];
            let entry = self.node(spirv, Node::DebugEntryPoint, &fields);
            spirv.keep(entry);
        }
        function
    }

    fn new_function(&mut self, spirv: &mut Module, source: hl::FunctionId, code: Option<Id>) -> Id {
        let program = self.program;
        let function = &program.functions[source];
        let result = match program.types.get(function.result.ty) {
            Type::Void => spirv.void(),
            _ => self.described(spirv, function.result.ty).node,
        };
        let mut signature = vec![Field::Number(PUBLIC), Field::Id(result)];
        for parameter in &function.parameters {
            signature.push(Field::Id(self.described(spirv, program.code.locals[parameter.local].ty).node));
        }
        let signature = Field::Id(self.node(spirv, Node::DebugTypeFunction, &signature));
        let mut name = String::new();
        let qualified = program.qualified_name(function.scope, function.result.name);
        program.spell_instance(&mut name, &qualified, &function.template_arguments);
        let [file, line, column] = self.site_fields(function.result.span.start);
        let name = Field::Text(&name);
        let mut fields = vec![name, signature, file, line, column, self.unit(), name, Field::Number(PUBLIC), line];
        if !self.wanted.non_semantic {
            fields.push(Field::Id(code.unwrap_or_else(|| self.none(spirv))));
        }
        self.distinct_node(spirv, Node::DebugFunction, &fields)
    }

    fn function_of(&mut self, spirv: &mut Module, body: &Body<'_>, frame: FrameId) -> Id {
        let source = body.trace.frames[frame].function;
        let known = body.own.filter(|_| frame == FrameId::OUTERMOST).or_else(|| self.functions.get(&source).copied());
        known.unwrap_or_else(|| {
            let function = self.new_function(spirv, source, None);
            *self.functions.entry(source).or_insert(function)
        })
    }

    /// The innermost scope at `offset`, in `frame` or in a caller whose code has run on into it.
    pub(super) fn scope_at(&mut self, spirv: &mut Module, body: &mut Body<'_>, frame: FrameId, offset: u32) -> Scope {
        let nesting = (self.origin.nesting)(offset);
        let (frame, blocks) = body.trace.scope_in(self.program, frame, &nesting);
        let function = self.function_of(spirv, body, frame);
        let node = blocks.iter().rfold(function, |outer, &start| {
            self.blocks.get(&(outer, start)).copied().unwrap_or_else(|| {
                let [file, line, column] = self.site_fields(start);
                let block = self.distinct_node(spirv, Node::DebugLexicalBlock, &[file, line, column, Field::Id(outer)]);
                *self.blocks.entry((outer, start)).or_insert(block)
            })
        });
        Scope { node, inlined_at: self.call_of(spirv, body, frame) }
    }

    /// It is distinct, so that two calls on one line are told apart. This recurses as deeply as calls nest.
    fn call_of(&mut self, spirv: &mut Module, body: &mut Body<'_>, frame: FrameId) -> Option<Id> {
        let (caller, offset) = body.trace.frames[frame].caller?;
        Some(body.calls.get(&frame).copied().unwrap_or_else(|| {
            let (Scope { node, inlined_at }, [_, line, _]) =
                (self.scope_at(spirv, body, caller, offset), self.site_fields(offset));
            let fields: Vec<_> = [line, Field::Id(node)].into_iter().chain(inlined_at.map(Field::Id)).collect();
            *body.calls.entry(frame).or_insert(self.distinct_node(spirv, Node::DebugInlinedAt, &fields))
        }))
    }

    pub(super) fn location(
        &mut self,
        spirv: &mut Module,
        body: &mut Body<'_>,
        frame: FrameId,
        offset: u32,
    ) -> Location {
        let line = self.site(offset).map(|site| {
            let file = &self.files[site.file];
            let file = if self.wanted.non_semantic { file.source } else { file.string };
            Line { file, number: site.line, column: site.column }
        });
        Location { offset, line, scope: self.set.map(|_| self.scope_at(spirv, body, frame, offset)) }
    }
}
