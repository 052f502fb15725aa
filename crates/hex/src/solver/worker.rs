//! One thread's proof-number search. It always works on the most proving position,
//! but keeps its `path` there instead of starting from the root. Threads share the
//! table, and post each other their proofs.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use grundy_core::{Budget, Error};

use super::analyst::Analyst;
use super::library::{Entry, Library, Seen};
use super::node::{Key, Node, Open, State};
use super::path::{Step, first_dear_step};
use super::proof::{Proof, add_threat};
use super::prospect::Prospect;
use super::set::Set;
use super::table::ProofTable;

/// After so many steps, a thread reads its post and reviews its path.
const STEPS_PER_REVIEW: u64 = 64;
/// Post for a thread that is not reading it is dropped.
const MOST_LETTERS: usize = 1024;

/// One question, as its threads see it.
pub(super) struct Task<'a, const N: usize> {
    root: Key<N>,
    table: &'a ProofTable<N>,
    budget: &'a Budget,
    /// For each thread, the proofs that the others have found.
    post: Vec<Mutex<Vec<Entry<N>>>>,
    analysed: AtomicU64,
    is_over: AtomicBool,
}

impl<'a, const N: usize> Task<'a, N> {
    pub fn new(root: Key<N>, table: &'a ProofTable<N>, budget: &'a Budget, threads: usize) -> Self {
        let post = std::iter::repeat_with(Mutex::default).take(threads).collect();
        Self { root, table, budget, post, analysed: 0.into(), is_over: false.into() }
    }

    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    pub fn analysed(&self) -> u64 {
        self.analysed.load(Relaxed)
    }
}

pub(super) struct Worker<'a, const N: usize> {
    task: &'a Task<'a, N>,
    number: usize,
    analyst: Analyst<'a, N>,
    library: &'a mut Library<N>,
    unposted: Vec<Entry<N>>,
    path: Vec<Step<N>>,
    /// While this is set, the search leaves every position that is so deep or deeper.
    retreat: Option<usize>,
    analysed: u64,
}

/// What is known of a position when the search leaves it.
#[derive(Clone, Copy)]
enum Report<const N: usize> {
    Open(Prospect),
    Solved(Proof<N>),
}

impl<'a, const N: usize> Worker<'a, N> {
    pub fn new(
        task: &'a Task<'a, N>,
        number: usize,
        analyst: Analyst<'a, N>,
        library: &'a mut Library<N>,
    ) -> Self {
        let (unposted, path) = (Vec::new(), Vec::new());
        Self { task, number, analyst, library, unposted, path, retreat: None, analysed: 0 }
    }

    pub fn library(&self) -> &Library<N> {
        self.library
    }

    /// The root's proof; `None` if `most` positions were analysed without finding
    /// it, or another thread has ended the task.
    pub fn run(&mut self, most: u64) -> Result<Option<Proof<N>>, Error> {
        let (task, mut counted, mut stop) = (self.task, self.analysed, Ok(()));
        let end = self.analysed.saturating_add(most);
        self.retreat = None;
        let mut report = self.visit(task.root, None);
        for steps in 1_u64.. {
            let is_review = steps.is_multiple_of(STEPS_PER_REVIEW);
            // On a large board, one step is long.
            if self.retreat != Some(0) && (is_review || N > 2) {
                let news = self.analysed - std::mem::replace(&mut counted, self.analysed);
                let analysed = task.analysed.fetch_add(news, Relaxed) + news;
                task.budget.report(|| format!("solving Hex: {analysed} positions analysed"));
                stop = task.budget.check();
                if stop.is_err() || task.is_over.load(Relaxed) || self.analysed >= end {
                    self.retreat = Some(0);
                } else if is_review {
                    self.exchange_proofs();
                    let idle = self.first_idle_step().map(|depth| depth + 1);
                    self.retreat = idle.into_iter().chain(self.retreat).min();
                }
            }
            report = if let Some(report) = report {
                let Some(step) = self.path.pop() else { break };
                let report = self.seen_from_parent(&step, report);
                self.retreat.take_if(|depth| self.path.len() < *depth);
                self.visit(step.from, Some((&step, report)))
            } else {
                let step = &self.path[self.path.len() - 1];
                match step.child.winner {
                    Some(winner) => Some(Report::Solved(Proof::finished(winner))),
                    None => self.visit(step.to(), None),
                }
            };
        }
        task.analysed.fetch_add(self.analysed - counted, Relaxed);
        match report {
            Some(Report::Solved(proof)) => Ok(Some(proof)),
            _ => stop.map(|()| None),
        }
    }

    /// Comes to a position, from above or `back` from a move. Either leaves it with a
    /// report, or adds a move to the path.
    fn visit(&mut self, key: Key<N>, back: Option<(&Step<N>, Report<N>)>) -> Option<Report<N>> {
        let (table, mut new) = (self.task.table, None);
        loop {
            // Coming down, it goes on to a new position, so that every descent makes progress.
            let has_news = new.is_some() || matches!(back, Some((_, Report::Solved(_))));
            let visited = table.with(key, new, |node| {
                if let Some((step, _)) = back {
                    let work = u32::try_from(self.analysed - step.analysed_before);
                    node.work = node.work.saturating_add(work.unwrap_or(u32::MAX));
                }
                match self.refresh(key, node, back) {
                    Ok(open) => self.go_on(key, open, has_news),
                    Err(proof) => Some(Report::Solved(proof)),
                }
            });
            match visited {
                Some(report) => return report,
                None => new = Some(self.analyse(key)),
            }
        }
    }

    fn go_on(&mut self, from: Key<N>, open: &mut Open<N>, has_news: bool) -> Option<Report<N>> {
        let prospect = open.prospect();
        if has_news && self.retreat.is_none() {
            self.retreat = first_dear_step(&self.path, prospect).map(|depth| depth + 1);
        }
        if self.retreat.is_some() {
            return Some(Report::Open(prospect));
        }
        let (edge, others, highest_price) = open.choose(prospect);
        let (cell, handicap, analysed_before) = (edge.cell, edge.handicap, self.analysed);
        let stones = from.stones.with(from.mover, Set::of(cell.into()));
        let child = **edge.child.get_or_insert_with(|| Box::new(self.analyst.fill(stones)));
        edge.workers += 1;
        self.path.push(Step {
            from,
            cell,
            handicap,
            others,
            highest_price,
            child,
            analysed_before,
        });
        None
    }

    fn analyse(&mut self, key: Key<N>) -> Node<N> {
        let (mut seen, mut threats) = (Seen::default(), Vec::new());
        if let Err(proof) = self.library.lend(key, &mut seen, &mut threats) {
            return Node { state: State::Solved(proof), work: 0 };
        }
        self.analysed += 1;
        let mut state = self.analyst.analyse(key, threats, &|advice| {
            if let Some(last) = self.path.last() {
                self.library.precedents.amend(key, last.cell, advice);
            }
        });
        match &mut state {
            State::Open(open) => open.proofs_seen = seen,
            State::Solved(proof) => self.publish(key, *proof, None),
        }
        Node { state, work: 1 }
    }

    /// A child's proof must also keep free what was captured on the way to it.
    fn seen_from_parent(&mut self, step: &Step<N>, report: Report<N>) -> Report<N> {
        let Report::Solved(Proof { winner, carrier, .. }) = report else { return report };
        let stones = step.from.stones.with(step.from.mover, Set::of(step.cell.into()));
        let carrier = self.analyst.shrink(stones, winner, carrier | step.child.captured[winner]);
        Report::Solved(Proof { winner, carrier, key: None })
    }

    /// Brings a node up to date. Fails with the proof, once there is one.
    fn refresh<'n>(
        &mut self,
        key: Key<N>,
        node: &'n mut Node<N>,
        back: Option<(&Step<N>, Report<N>)>,
    ) -> Result<&'n mut Open<N>, Proof<N>> {
        if let State::Open(open) = &mut node.state
            && let Err(proof) = self.update(key, open, back)
        {
            node.state = State::Solved(proof);
        }
        match &mut node.state {
            State::Open(open) => Ok(open),
            State::Solved(proof) => Err(*proof),
        }
    }

    fn update(
        &mut self,
        key: Key<N>,
        open: &mut Open<N>,
        back: Option<(&Step<N>, Report<N>)>,
    ) -> Result<(), Proof<N>> {
        let last_step = self.path.last().filter(|step| step.to() == key);
        let (last_move, mut has_news) = (last_step.map(|step| step.cell), false);
        if let Some((step, report)) = back {
            // The move is gone if it was ruled out meanwhile.
            if let Some(edge) = open.edges.iter_mut().find(|edge| edge.cell == step.cell) {
                edge.workers = edge.workers.saturating_sub(1);
                if let Report::Open(prospect) = report {
                    edge.promise = prospect.promise(edge.handicap);
                }
            }
            if let Report::Solved(Proof { winner, carrier, .. }) = report {
                if winner == key.mover {
                    let carrier = carrier | Set::of(step.cell.into());
                    let proof = Proof { winner, carrier, key: Some(step.cell) };
                    self.publish(key, proof, last_move);
                    return Err(proof);
                }
                has_news = add_threat(&mut open.threats, carrier);
                if self.analyst.board.is_symmetric(key.stones) {
                    add_threat(&mut open.threats, self.analyst.board.turned(carrier));
                }
            }
        }
        if self.library.lend(key, &mut open.proofs_seen, &mut open.threats)? | has_news {
            let moves = self.analyst.moves_left(key, &open.threats);
            open.narrow(moves.inspect_err(|&proof| self.publish(key, proof, last_move))?);
        }
        Ok(())
    }

    /// The first move on the path that newer proofs have made pointless.
    fn first_idle_step(&mut self) -> Option<usize> {
        (0..self.path.len()).find(|&depth| {
            let Step { from, cell, .. } = self.path[depth];
            let is_live = self.task.table.with(from, None, |node| {
                self.refresh(from, node, None).is_ok_and(|open| open.live.contains(cell.into()))
            });
            is_live != Some(true)
        })
    }

    fn publish(&mut self, key: Key<N>, proof: Proof<N>, last_move: Option<u16>) {
        let entry = Entry::new(self.analyst.board, key, proof, last_move);
        self.library.add(entry);
        self.unposted.push(entry);
    }

    fn exchange_proofs(&mut self) {
        for (number, letters) in self.task.post.iter().enumerate() {
            let mut letters = letters.lock().expect("no thread panics with a lock");
            if number == self.number {
                letters.drain(..).for_each(|entry| self.library.add(entry));
            } else if letters.len() < MOST_LETTERS {
                letters.extend(&self.unposted);
            }
        }
        self.unposted.clear();
    }
}
