//! Goes on after a closing brace too many. It may be any brace of the last body, so what that body would have held is
//! left out of the tree: it has been read in the wrong scope.

use hlslc_preprocess::TokenKind;
use hlslc_source::Code;

use super::Parser;
use super::declaration::Place;
use crate::ast::{DeclId, DeclKind};
use crate::words::Keyword;

impl Parser<'_> {
    /// Parses the rest of the file into the root, from a brace that closes nothing.
    #[cold]
    pub(super) fn pass_extra_braces(&mut self) {
        let mut root = self.ast[self.ast.root].to_vec();
        while !self.at(TokenKind::End) && !self.has_given_up {
            if !self.has_lost_to_quote('{') {
                self.error_here(Code::UnexpectedToken, "extraneous closing brace");
            }
            self.advance();
            self.leave_out_last_body(&root);
            let further = self.declarations(Place::Namespace);
            root.extend_from_slice(&self.ast[further]);
        }
        self.ast.root = self.ast.decl_lists.add(root);
    }

    fn leave_out_last_body(&mut self, root: &[DeclId]) {
        let kind = |id: &DeclId| self.ast[self.ast.without_template(*id)].kind;
        let function = root.iter().rposition(|id| matches!(kind(id), DeclKind::Function(it) if it.body.is_some()));
        let failure_from =
            |first: usize| (first..root.len()).find(|&at| matches!(kind(&root[at]), DeclKind::Unparsed(_)));
        let failure = failure_from(function.unwrap_or(0));
        // With no statement at the top level to tell, it may as well be a namespace that has ended early.
        if failure.is_none() && self.has_namespace {
            return self.give_up();
        }
        let is_variable = |id: &&DeclId| matches!(kind(id), DeclKind::Variable(_));
        let mut first = failure.unwrap_or(root.len());
        first -= root[..first].iter().rev().take_while(is_variable).count();
        if self.at(TokenKind::Semicolon) {
            let record = root.iter().rposition(|id| matches!(kind(id), DeclKind::Record(_) | DeclKind::Buffer { .. }));
            first = first.min(failure_from(record.unwrap_or(0)).or(record).unwrap_or(first));
        }
        if let Some(function) = function.map(|at| self.ast.without_template(root[at]))
            && let DeclKind::Function(function) = &mut self.ast.decls[function].kind
        {
            function.body = None;
        }
        for &id in &root[first..] {
            let declaration = self.ast[id];
            if matches!(
                self.ast[self.ast.without_template(id)].kind,
                DeclKind::Variable(_) | DeclKind::Function(_) | DeclKind::Record(_)
            ) {
                self.ast.decls[id].kind = DeclKind::Unparsed(self.ast.names.add([declaration.name]));
            }
        }
    }

    /// After an error at the top level, moves to a brace that closes nothing, if only statements come before that.
    /// Each would be another error.
    pub(super) fn skip_rest_of_closed_body(&mut self) {
        use Keyword::{Case, Default, Do, Else, For, If, Switch, While};
        if self.depth > 0 || self.is_lenient {
            return;
        }
        let (start, mut parentheses, mut may_open_block) = (self.position, 0, true);
        let mut is_control = false;
        loop {
            is_control |= matches!(self.keyword(), Some(Case | Default | Do | Else | For | If | Switch | While));
            let kind = self.token().kind;
            match kind {
                TokenKind::CloseBrace => return,
                TokenKind::OpenBrace if may_open_block || is_control => self.skip_braces(),
                TokenKind::OpenBrace | TokenKind::End => return self.seek(start),
                _ => _ = self.advance(),
            }
            parentheses += i32::from(kind == TokenKind::OpenParen) - i32::from(kind == TokenKind::CloseParen);
            let has_ended = kind == TokenKind::OpenBrace || kind == TokenKind::Semicolon && parentheses <= 0;
            is_control &= !has_ended;
            may_open_block = has_ended || kind == TokenKind::Equal;
        }
    }
}
