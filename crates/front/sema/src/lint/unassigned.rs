//! Scalar `out` parameters and numeric locals that are read, or returned, before they are assigned.
//!
//! As in DXC, a read is reported if no path assigns the variable before it, or if one way out of a branch leaves the
//! variable unset and surely leads to the read. What merely may be unset is let pass, as the paths may be impossible.

use hlslc_hl::{Direction, FunctionId, LocalId, Modifiers, Scope, Stmt, StmtKind};
use hlslc_source::{Code, Diagnostic, List, Span};
use smallvec::SmallVec;

use super::paths::{ENTRY, Event, Stretch, Surveyor, Variables};
use crate::Checker;

/// How many stretches are searched for the branches to blame, in one function.
const MOST_STEPS: usize = 1 << 16;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct State {
    may_be_unset: Variables,
    may_be_set: Variables,
}

impl State {
    fn after(self, event: &Event) -> State {
        match *event {
            Event::Declare(it) => State { may_be_unset: self.may_be_unset | it, may_be_set: self.may_be_set & !it },
            Event::Assign(it) => State { may_be_unset: self.may_be_unset & !it, may_be_set: self.may_be_set | it },
            Event::Read(..) | Event::Return(_) => self,
        }
    }

    fn unset(self) -> Variables {
        self.may_be_unset & !self.may_be_set
    }
}

struct Flow {
    stretches: Vec<Stretch>,
    /// By stretch, at its start and at its end, if it is reached.
    states: Vec<Option<[State; 2]>>,
    previous: Vec<SmallVec<[usize; 2]>>,
    steps: usize,
}

struct Finding {
    /// The read, or the end of the function.
    span: Span,
    is_return: bool,
    /// The branch that leaves the variable unset, unless every path does.
    blamed: Option<Span>,
}

impl Checker<'_> {
    /// `end` is the function's closing brace.
    pub fn lint_unassigned(&mut self, function: FunctionId, body: List<Stmt>, end: Span) {
        let code = &self.program.code;
        // DXC leaves the instances of templates alone.
        let function = &self.program.functions[function];
        let is_of_template =
            matches!(function.scope, Scope::Struct(id) if !self.program.types[id].template_arguments.is_empty());
        if is_of_template || !function.template_arguments.is_empty() {
            return;
        }
        let outputs = function
            .parameters
            .iter()
            .filter(|it| it.direction == Direction::Out && self.program.types.is_scalar(code.locals[it.local].ty));
        let mut followed: SmallVec<[LocalId; 8]> = outputs.map(|output| output.local).collect();
        let outputs = followed.clone();
        if self.diagnostics.wants_extra_warnings {
            code.walk_stmts(body, &mut |stmt| {
                if let StmtKind::Declare { local, initializer: None } = stmt.kind {
                    followed.push(local);
                }
            });
        }
        followed.retain(|local| {
            self.numeric(code.locals[*local].ty).is_some() && self.program.is_written_name(code.locals[*local].name)
        });
        followed.sort_unstable();
        for followed in followed.chunks(Variables::BITS as usize) {
            let positions = || (0..).zip(followed.iter().copied());
            let returned =
                positions().filter(|(_, local)| outputs.contains(local)).fold(0, |all, (at, _)| all | 1 << at);
            let mut flow = Flow::new(Surveyor::survey(self, followed, body, end), returned);
            for (position, local) in positions() {
                let (variable, modifiers) = (1 << position, self.program.code.locals[local].modifiers);
                if let Some(finding) = flow.find(variable, returned, modifiers.contains(Modifiers::MAYBE_UNUSED)) {
                    self.report_unassigned(local, returned & variable != 0, finding);
                }
            }
        }
    }

    #[cold]
    fn report_unassigned(&mut self, local: LocalId, is_output: bool, Finding { span, is_return, blamed }: Finding) {
        let name = self.text(self.program.code.locals[local].name);
        let (code, subject) = match (is_output, blamed) {
            (true, _) => (Code::ParameterUsage, format!("the 'out' parameter '{name}'")),
            (false, Some(_)) => (Code::SometimesUninitialized, format!("'{name}'")),
            (false, None) => (Code::UninitializedRead, format!("'{name}'")),
        };
        let (usage, label) = if is_return { ("returned", "it is returned here") } else { ("read", "it is read here") };
        let warning = match blamed {
            Some(branch) => {
                let message = format!("one way out of this branch leaves {subject} unset, and it is then {usage}");
                Diagnostic::warning(code, branch, message).with_label(span, label)
            }
            None => Diagnostic::warning(code, span, format!("{subject} is {usage} here, but has never been set")),
        };
        self.diagnostics.report(warning);
    }
}

impl Flow {
    fn new(stretches: Vec<Stretch>, unset: Variables) -> Flow {
        let (mut states, mut previous) = (vec![None; stretches.len()], vec![SmallVec::new(); stretches.len()]);
        let mut pending = std::collections::VecDeque::from([(ENTRY, State { may_be_unset: unset, may_be_set: 0 })]);
        while let Some((index, arriving)) = pending.pop_front() {
            let known = states[index].map(|[start, _]: [State; 2]| start);
            let State { may_be_unset, may_be_set } = known.unwrap_or_default();
            let start = State {
                may_be_unset: may_be_unset | arriving.may_be_unset,
                may_be_set: may_be_set | arriving.may_be_set,
            };
            if known != Some(start) {
                let end = stretches[index].events.iter().fold(start, State::after);
                states[index] = Some([start, end]);
                for &(next, _) in &stretches[index].next {
                    previous[next].extend(known.is_none().then_some(index));
                    pending.push_back((next, end));
                }
            }
        }
        Flow { stretches, states, previous, steps: 0 }
    }

    /// The surest finding for `variable`. If it `may_be_unused`, never setting it is meant.
    fn find(&mut self, variable: Variables, returned: Variables, may_be_unused: bool) -> Option<Finding> {
        let mut reads = Vec::new();
        for (index, stretch) in self.stretches.iter().enumerate() {
            let Some([mut state, _]) = self.states[index].filter(|_| !stretch.events.is_empty()) else { continue };
            for event in &stretch.events {
                state = state.after(event);
                let (read, span, is_return) = match *event {
                    Event::Read(read, span) => (read, span, false),
                    Event::Return(span) => (returned, span, true),
                    Event::Declare(_) | Event::Assign(_) => continue,
                };
                let may_be_set = state.may_be_set & variable != 0;
                if read & variable & state.may_be_unset != 0 && !(may_be_unused && is_return && !may_be_set) {
                    reads.push((may_be_set, index, Finding { span, is_return, blamed: None }));
                }
            }
        }
        reads.sort_by_key(|(may_be_set, _, finding)| (*may_be_set, finding.span.start));
        reads.into_iter().find_map(|(may_be_set, index, finding)| match may_be_set {
            true => self.blame(index, variable, finding.span).map(|branch| Finding { blamed: Some(branch), ..finding }),
            false => Some(finding),
        })
    }

    /// A branch that leaves `variable` unset on an edge from which every path comes to `stretch` and assigns nothing. If
    /// that holds from the start of the function, it is the `read` itself.
    fn blame(&mut self, stretch: usize, variable: Variables, read: Span) -> Option<Span> {
        self.steps += self.stretches.len();
        if self.steps > MOST_STEPS {
            return None;
        }
        let at_end = |index: usize| self.states[index].map_or(State::default(), |[_, end]| end);
        // By stretch, how many of its ways on are not known to lead to the read.
        let mut open: Vec<_> = self.stretches.iter().map(|stretch| stretch.next.len()).collect();
        let (mut pending, mut passed) = (vec![stretch], Vec::new());
        open[stretch] = 0;
        while let Some(index) = pending.pop() {
            for &earlier in &self.previous[index] {
                if at_end(earlier).may_be_unset & variable != 0 && open[earlier] > 0 {
                    open[earlier] -= 1;
                    pending.extend((open[earlier] == 0).then_some(earlier));
                    passed.push((earlier, index));
                }
            }
        }
        let forks = passed.into_iter().filter(|&(from, _)| open[from] > 0 && at_end(from).unset() & variable != 0);
        let edges = forks.filter_map(|(from, to)| self.stretches[from].next.iter().find(|edge| edge.0 == to)?.1);
        edges.min_by_key(|branch| branch.start).or((open[ENTRY] == 0).then_some(read))
    }
}
