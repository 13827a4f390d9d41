//! Random reducible graphs must be structured, and do what they did.

use hlslc_llvm::{BinaryOp, BlockId, Body, Cfg, Dominators, Flags, IntPredicate, Module, Op, TypeId, Value};

use super::{Kind, Merge, Structure, recover};

const LONGEST_TRACE: usize = 200;

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

#[derive(Default)]
struct Program {
    module: Module,
    body: Body,
    kinds: Vec<Kind>,
}

impl Program {
    fn add(&mut self, block: BlockId, op: Op, ty: TypeId, operands: &[Value], kind: Kind) -> Value {
        let inst = self.body.create(op, Flags::NONE, ty, operands, 0);
        self.body.place(block, inst);
        self.kinds.push(kind);
        inst.value()
    }

    /// Gives each block of a graph some phis, a value that is computed and recorded, and a branch on that.
    fn new(targets: &[Vec<BlockId>], random: &mut Random) -> Program {
        let mut program = Program { body: Body::new(&[TypeId::I32]), ..Program::default() };
        let (cfg, dominators) = analyse(targets);
        targets.iter().for_each(|_| _ = program.body.create_block());
        let mut values = vec![Vec::new(); targets.len()];
        for &block in cfg.reverse_postorder() {
            program.body.order.push(block);
            let parent = dominators.parent(block);
            let mut known = parent.map_or(vec![Value::argument(0)], |parent| values[parent.index()].clone());
            known.drain(..known.len().saturating_sub(12));
            if targets[block.index()].len() == 1 && cfg.predecessors(block).len() == 1 && random.below(2) == 0 {
                program.branch(block, Value::I32_ZERO, &targets[block.index()], random);
                values[block.index()] = known;
                continue;
            }
            known.extend(parent.map(|_| program.add(block, Op::Phi, TypeId::I32, &[], Kind::Ordinary)));
            let operands = [known[known.len() - 1], known[random.below(known.len())]];
            let kind = if random.below(8) == 0 { Kind::Remade } else { Kind::Ordinary };
            let value = program.add(block, Op::Binary(BinaryOp::Add), TypeId::I32, &operands, kind);
            known.push(value);
            for _ in 0..if random.below(6) == 0 { 30 } else { 1 } {
                let kind = match random.below(400) {
                    0 => Kind::Final,
                    1..20 => Kind::Convergent,
                    _ => Kind::Ordinary,
                };
                program.add(block, Op::Store { align: 0 }, TypeId::VOID, &[value], kind);
            }
            program.branch(block, value, &targets[block.index()], random);
            values[block.index()] = known;
        }
        for &block in cfg.reverse_postorder().iter().skip(1) {
            let Some(phi) = program.body.phis(block).next() else { continue };
            let mut sources: Vec<_> = cfg.predecessors(block).iter().filter(|&&it| cfg.is_reachable(it)).collect();
            sources.dedup();
            for from in sources {
                let known = &values[from.index()];
                let value = known[known.len() - 1 - random.below(2)];
                program.body.push_operands(phi, &[value, from.value()]);
            }
        }
        program
    }

    fn branch(&mut self, block: BlockId, value: Value, targets: &[BlockId], random: &mut Random) {
        let (op, operands) = match *targets {
            [] => (Op::Ret, vec![]),
            [only] => (Op::Br, vec![only.value()]),
            [accept, reject] => {
                let is_pin = random.below(12) == 0;
                let operands = [if is_pin { Value::I32_ZERO } else { value }, self.module.constants.i32(3)];
                let kind = if is_pin { Kind::Pin } else { Kind::Ordinary };
                let condition = self.add(block, Op::ICmp(IntPredicate::Ult), TypeId::I1, &operands, kind);
                (Op::CondBr, vec![condition, accept.value(), reject.value()])
            }
            [default, ref cases @ ..] => {
                let cases = (0..).zip(cases).flat_map(|(label, case)| [self.module.constants.i32(label), case.value()]);
                (Op::Switch, [value, default.value()].into_iter().chain(cases).collect())
            }
        };
        self.add(block, op, TypeId::VOID, &operands, Kind::Ordinary);
    }

    /// What is recorded. An undefined value is `None`.
    fn run(&self, input: u32) -> Vec<Option<u32>> {
        let body = &self.body;
        let (mut results, mut trace) = (vec![None; body.insts.len()], Vec::new());
        let (mut block, mut previous) = (body.order[0], body.order[0]);
        loop {
            let incoming = |phi| body.incoming(phi).find(|it| it.1 == previous).expect("a phi has every source").0;
            let phis: Vec<_> = body.phis(block).map(|phi| (phi, self.read(incoming(phi), &results, input))).collect();
            phis.iter().for_each(|&(phi, value)| results[phi.index()] = value);
            previous = block;
            for &inst in &body[block][phis.len()..] {
                let operands = body.operands(inst);
                let first = operands.first().and_then(|&first| self.read(first, &results, input));
                let target = match body[inst].op {
                    Op::Ret => return trace,
                    Op::Br => operands[0],
                    Op::CondBr => operands[2 - first.expect("a condition is defined") as usize],
                    Op::Switch => {
                        let selector = Some(u64::from(first.expect("a selector is defined") % 7));
                        let case = operands[2..].chunks(2).find(|it| self.module.constants.as_int(it[0]) == selector);
                        case.map_or(operands[1], |case| case[1])
                    }
                    Op::Store { .. } => {
                        trace.push(first);
                        if self.kinds[inst.index()] == Kind::Final || trace.len() == LONGEST_TRACE {
                            return trace;
                        }
                        continue;
                    }
                    _ => {
                        results[inst.index()] = self.compute(inst, &results, input);
                        continue;
                    }
                };
                block = target.as_block().expect("a target is a block");
            }
        }
    }

    fn read(&self, value: Value, results: &[Option<u32>], input: u32) -> Option<u32> {
        match value.as_inst() {
            Some(inst) if self.kinds[inst.index()] == Kind::Remade => self.compute(inst, results, input),
            Some(inst) => results[inst.index()],
            None if value.is_constant() => self.module.constants.as_int(value).map(|value| value as u32),
            None => Some(input),
        }
    }

    /// An addition here mixes its operands, and a comparison takes a remainder first.
    fn compute(&self, inst: hlslc_llvm::InstId, results: &[Option<u32>], input: u32) -> Option<u32> {
        let [left, right] = [0, 1].map(|position| self.read(self.body.operands(inst)[position], results, input));
        Some(match self.body[inst].op {
            Op::ICmp(_) => (left? % 7 < right?).into(),
            Op::Binary(_) => (left? ^ right?.rotate_left(13)).wrapping_mul(0x9e37_79b1).rotate_left(7).wrapping_add(1),
            op => panic!("{op:?} ran"),
        })
    }
}

fn analyse(targets: &[Vec<BlockId>]) -> (Cfg, Dominators) {
    let mut body = Body::default();
    for targets in targets {
        let operands: Vec<_> = targets.iter().map(|target| target.value()).collect();
        let (block, branch) = (body.append_block(), body.create(Op::Switch, Flags::NONE, TypeId::VOID, &operands, 0));
        body.place(block, branch);
    }
    let cfg = Cfg::new(&body);
    let dominators = Dominators::new(&cfg);
    (cfg, dominators)
}

/// Forward edges to anywhere near, and then back edges to dominators.
fn random_graph(random: &mut Random) -> Vec<Vec<BlockId>> {
    let (count, reach) = (2 + random.below(30), 2 + random.below(10));
    let mut targets = vec![Vec::new(); count];
    for (block, targets) in targets.iter_mut().enumerate().take(count - 1) {
        let degree = [0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 5][random.below(14)];
        targets.extend((0..degree).map(|_| BlockId((block + 1 + random.below(reach)).min(count - 1) as u32)));
    }
    let (cfg, dominators) = analyse(&targets);
    for &block in cfg.reverse_postorder().iter().skip(1) {
        let above = std::iter::successors(Some(block), |&it| dominators.parent(it).filter(|it| it.index() > 0));
        if let Some(header) = above.take(1 + random.below(6)).last().filter(|_| random.below(5) == 0) {
            let position = random.below(targets[block.index()].len() + 1);
            targets[block.index()].insert(position, header);
        }
    }
    targets
}

/// Follows the constructs through the layout, and checks each edge against the rules for leaving them.
fn check_structure(body: &Body, structure: &Structure) {
    let mut open: Vec<(BlockId, Merge)> = Vec::new();
    let merge_of = |(Merge::Selection(merge) | Merge::Loop { merge, .. })| merge;
    let op_of = |block| body[body.terminator(block).expect("a block ends")].op;
    let cfg = Cfg::new(body);
    for &block in &body.order {
        open.pop_if(|innermost| merge_of(innermost.1) == block);
        open.extend(structure.merges[block.index()].map(|merge| (block, merge)));
        let innermost_loop = open.iter().rposition(|it| matches!(it.1, Merge::Loop { .. }));
        let switch = open.iter().rposition(|it| op_of(it.0) == Op::Switch).filter(|&it| Some(it) > innermost_loop);
        let mut exits: Vec<_> = [innermost_loop, switch, open.len().checked_sub(1)]
            .into_iter()
            .flatten()
            .map(|it| merge_of(open[it].1))
            .collect();
        if let Some((header, Merge::Loop { next, .. })) = innermost_loop.map(|position| open[position]) {
            exits.push(if block == next { header } else { next });
        }
        let onward: Vec<_> = cfg.successors(block).iter().filter(|target| !exits.contains(target)).collect();
        assert!(onward.len() < 2 || structure.merges[block.index()].is_some(), "{block:?} needs a merge");
        for &target in onward {
            assert!(open.iter().all(|it| merge_of(it.1) != target), "{block:?} leaves too much");
            let sources = || cfg.predecessors(target).iter().filter(|&&from| from != block);
            let is_header = matches!(structure.merges[target.index()], Some(Merge::Loop { .. }));
            let is_case =
                open.last().is_some_and(|it| op_of(it.0) == Op::Switch && cfg.successors(it.0).contains(&target));
            assert!(sources().count() == 0 || is_header || is_case, "{target:?} is a join but no merge");
        }
    }
    assert!(open.is_empty());
}

fn check(targets: &[Vec<BlockId>], random: &mut Random) {
    let mut program = Program::new(targets, random);
    let before: Vec<_> = (0..8).map(|input| program.run(input)).collect();
    let structure = recover(&mut program.module, &mut program.body, &mut program.kinds).expect("it is reducible");
    check_structure(&program.body, &structure);
    assert_eq!(before, (0..8).map(|input| program.run(input)).collect::<Vec<_>>(), "{targets:?}");
    let body = &program.body;
    let mut homes = vec![None; body.insts.len()];
    body.order.iter().for_each(|&block| body[block].iter().for_each(|it| homes[it.index()] = Some(block)));
    for inst in body.placed() {
        for (position, used) in body.operands(inst).iter().enumerate() {
            let Some(home) = used.as_inst().and_then(|used| homes[used.index()]) else { continue };
            let user = if body[inst].op == Op::Phi {
                body.operands(inst)[position + 1].as_block()
            } else {
                homes[inst.index()]
            };
            assert!(user.is_some_and(|user| structure.dominators.dominates(home, user)), "{targets:?}");
        }
    }
}

#[test]
fn random_graphs_keep_their_meaning() {
    for seed in 0..2000 {
        let random = &mut Random(seed);
        check(&random_graph(random), random);
    }
}

#[test]
fn thousands_of_breaks_stay_flat() {
    const COUNT: u32 = 3000;
    let targets: Vec<_> = (1..=COUNT).map(|next| vec![BlockId(next), BlockId(COUNT)]).chain([vec![]]).collect();
    let mut program = Program::new(&targets, &mut Random(1));
    program.kinds.fill(Kind::Ordinary);
    let structure = recover(&mut program.module, &mut program.body, &mut program.kinds).expect("it is reducible");
    assert_eq!(structure.depth, 2);
    assert!(program.body.order.len() < COUNT as usize + 4);
}

#[test]
fn a_loop_with_two_ways_in_is_refused() {
    let targets = [vec![BlockId(1), BlockId(2)], vec![BlockId(2)], vec![BlockId(1)]];
    let mut program = Program::new(&targets, &mut Random(1));
    program.kinds.fill(Kind::Ordinary);
    assert!(recover(&mut program.module, &mut program.body, &mut program.kinds).is_none());
}
