//! Monte Carlo tree search, with each leaf's best move in place of a random game.
//!
//! A move is worth the average of the leaves below it. Life is so chaotic that the best leaf is mostly a
//! lucky one, and a search that backed up the best won only a quarter of its games against this one.

use std::ops::Range;

use lifelapse_core::Deadline;

use crate::{
    Move, Position,
    appraisal::Candidate,
    candidates::{Breadth, promising},
};

const AT_THE_ROOT: Breadth = Breadth { born: 64, given: 12, kept: 48 };
const FURTHER_ON: Breadth = Breadth { born: 9, given: 8, kept: 4 };

/// A move's score is lowered by this much, for the reply that it has not yet met.
const TEMPO: f32 = 0.07;

/// How strongly the search is drawn to moves that it has seldom tried.
const CURIOSITY: f32 = 0.045;

/// A decided score shrinks by this factor with each move, so that a win is hurried and a loss put off.
const DELAY: f32 = 0.995;

/// The deadline is checked after each so many leaves, which take under a millisecond.
const LEAVES_PER_CHECK: usize = 16;

struct Node {
    /// The move that leads here, with its first score, or with the final one once that is decided.
    candidate: Candidate,
    /// The sum of the leads that have been found below, for the player who made the move.
    total: f32,
    visits: f32,
    children: Range<usize>,
}

impl Node {
    fn new(candidate: Candidate) -> Self {
        let total = (candidate.score - TEMPO).clamp(-1.0, 1.0);
        Self { candidate, total, visits: 1.0, children: 0..0 }
    }

    fn value(&self) -> f32 {
        if self.candidate.is_decided() { self.candidate.score } else { self.total / self.visits }
    }
}

pub(crate) struct Tree {
    root: Position,
    nodes: Vec<Node>,
    /// The work so far, in steps of a batch of boards.
    pub work: u64,
}

impl Tree {
    /// Begins a search from a position in which the duel is not over.
    pub fn new(root: Position) -> Self {
        let mut tree = Self { root, nodes: vec![Node::new(Move::Pass.into())], work: 0 };
        tree.visit(0, root);
        tree
    }

    /// The best move that has been found, and the lead that it gives the mover, from -1 to 1.
    pub fn best(&self) -> (Move, f32) {
        let best = &self.nodes[self.best_child(0, -CURIOSITY)];
        (best.candidate.chosen, best.value().clamp(-1.0, 1.0))
    }

    /// Grows the tree until it has had this much `work` or one side is seen to win, and returns whether it
    /// got that far by the deadline.
    pub fn grow_to(&mut self, work: u64, deadline: Deadline) -> bool {
        loop {
            for _ in 0..LEAVES_PER_CHECK {
                if self.work >= work || self.nodes[0].candidate.is_decided() {
                    return true;
                }
                self.visit(0, self.root);
            }
            if deadline.has_passed() {
                return false;
            }
        }
    }

    /// Follows the best moves from a node to a leaf, and expands that. Returns the lead found there, for
    /// the player who moved to the node.
    fn visit(&mut self, node: usize, position: Position) -> f32 {
        self.work += 1;
        let lead = if !self.nodes[node].children.is_empty() {
            let child = self.best_child(node, CURIOSITY);
            -self.visit(child, position.after_legal(self.nodes[child].candidate.chosen))
        } else if position.outcome().is_some() {
            self.nodes[node].candidate.score.clamp(-1.0, 1.0)
        } else {
            let (first, breadth) =
                (self.nodes.len(), if node == 0 { AT_THE_ROOT } else { FURTHER_ON });
            self.nodes
                .extend(promising(&position, breadth, &mut self.work).into_iter().map(Node::new));
            self.nodes[node].children = first..self.nodes.len();
            -self.nodes[first].total
        };
        let replies = self.nodes[self.nodes[node].children.clone()].iter().map(|it| it.candidate);
        let best_reply = replies.max_by(|one, other| one.score.total_cmp(&other.score));
        let node = &mut self.nodes[node];
        if let Some(reply) = best_reply.filter(Candidate::is_decided) {
            node.candidate.score = -DELAY * reply.score;
        }
        node.total += lead;
        node.visits += 1.0;
        lead
    }

    /// The child with the highest value, when what is not yet known of each counts `curiosity` times.
    fn best_child(&self, node: usize, curiosity: f32) -> usize {
        let Node { children, visits, .. } = &self.nodes[node];
        let doubt = curiosity * visits.sqrt().sqrt();
        let promise = |child: &Node| match child.candidate.is_decided() {
            true => child.value(),
            false => child.value() + doubt / child.visits.sqrt(),
        };
        let promises = children.clone().rev().map(|child| (child, promise(&self.nodes[child])));
        promises.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(node, |(child, _)| child)
    }
}
