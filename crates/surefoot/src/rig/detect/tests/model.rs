//! A skeleton written as text, standing on Y = 0 and facing +Z, in centimetres.
//!
//! Each line is `parent: name x y z > name x y z > ...`, a chain that hangs from `parent`, or from nothing if that is
//! blank. A line with `*` is made twice, the second time mirrored, with `*` as `L` and as `R`. A name may start with
//! `~` for a joint that moves no skin, `=` for a foot with a sole, or `@` for a node that holds a rigid mesh.

use glam::{Quat, Vec3};

use crate::rig::{Anatomy, Side};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flesh {
    None,
    Limb,
    Sole,
    Rigid,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub position: Vec3,
    pub flesh: Flesh,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub nodes: Vec<Node>,
}

/// A trunk with a head, for tests of other parts.
pub const TRUNK: &str = ": ~root 0 0 0 > hips 0 98 0 > spine 0 110 0 > chest 0 128 0 > neck 0 150 -1 > head 0 160 0";
/// Legs for [`TRUNK`].
pub const LEGS: &str = "hips: thigh.* 9 93 0 > shin.* 9 51 1 > =foot.* 9 8 -2 > toe.* 9 2 11";
/// Arms for [`TRUNK`], in a T pose.
pub const ARMS: &str = "chest: clavicle.* 3 145 1 > arm.* 18 144 -2 > forearm.* 46 144 -3 > hand.* 72 144 -2";
/// What [`Model::legs`] says of [`LEGS`].
pub const PLAIN_LEGS: &str = "thigh.* shin.* > foot.* > toe.*";

impl Model {
    pub fn new(parts: &[&str]) -> Self {
        let mut model = Self::default();
        for line in parts.iter().flat_map(|part| part.lines()).filter(|line| !line.trim().is_empty()) {
            model.add_chain(&line.replace('*', "L"), 1.0);
            if line.contains('*') {
                model.add_chain(&line.replace('*', "R"), -1.0);
            }
        }
        model
    }

    fn add_chain(&mut self, line: &str, side: f32) {
        let (parent, chain) = line.split_once(": ").expect("a line starts with its parent");
        let mut parent = Some(parent.trim()).filter(|name| !name.is_empty()).map(|name| self.index(name));
        for joint in chain.split('>') {
            let words: Vec<&str> = joint.split_whitespace().collect();
            let (name, place) = words.split_at(words.len() - 3);
            let [x, y, z] = [0, 1, 2].map(|axis| place[axis].parse::<f32>().expect("a coordinate"));
            let name = name.join(" ");
            let marks = [('~', Flesh::None), ('=', Flesh::Sole), ('@', Flesh::Rigid)];
            let marked = marks.into_iter().find_map(|(mark, flesh)| Some((name.strip_prefix(mark)?, flesh)));
            let (name, flesh) = marked.unwrap_or((&name, Flesh::Limb));
            self.nodes.push(Node { name: name.into(), parent, position: Vec3::new(x * side, y, z), flesh });
            parent = Some(self.nodes.len() - 1);
        }
    }

    /// The first joint of this name.
    pub fn index(&self, name: &str) -> usize {
        self.nodes.iter().position(|node| node.name == name).unwrap_or_else(|| panic!("no joint {name}"))
    }

    /// Turns the joint and all below it by `degrees` about `axis`.
    pub fn turned(mut self, name: &str, axis: Vec3, degrees: f32) -> Self {
        let (joint, turn) = (self.index(name), Quat::from_axis_angle(axis, degrees.to_radians()));
        let pivot = self.nodes[joint].position;
        let mut moves = vec![false; self.nodes.len()];
        for (index, node) in self.nodes.iter_mut().enumerate() {
            moves[index] = index == joint || node.parent.is_some_and(|parent| moves[parent]);
            if moves[index] {
                node.position = pivot + turn * (node.position - pivot);
            }
        }
        self
    }

    /// Adds an end joint to every chain, as an exporter does: a copy of the last step, named after the leaf.
    pub fn with_leaves(mut self) -> Self {
        for (index, node) in self.nodes.clone().into_iter().enumerate() {
            if let Some(parent) = node.parent.filter(|_| self.nodes.iter().all(|other| other.parent != Some(index))) {
                let position = 2.0 * node.position - self.nodes[parent].position;
                self.nodes.push(Node { name: node.name + "_end", parent: Some(index), position, flesh: Flesh::None });
            }
        }
        self
    }

    /// A later joint of the same name gets a `'`, so that it is never taken for the first.
    pub fn names(&self, joints: impl IntoIterator<Item = usize>) -> String {
        let name = |joint: usize| {
            let name = &self.nodes[joint].name;
            format!("{name}{}", if self.index(name) == joint { "" } else { "'" })
        };
        joints.into_iter().map(name).collect::<Vec<_>>().join(" ")
    }

    /// Each pair as `hip knee > foot > ball`.
    pub fn legs(&self, anatomy: &Anatomy) -> String {
        let legs = anatomy.legs.iter().map(|leg| {
            let parts = [self.names(leg.joints.clone()), self.names([leg.foot]), self.names(leg.ball)];
            (leg.side, parts.join(" > ").trim_end_matches([' ', '>']).to_owned())
        });
        folded(&legs.collect::<Vec<_>>())
    }

    /// `pelvis | spine | neck | head`.
    pub fn trunk(&self, anatomy: &Anatomy) -> String {
        let Anatomy { pelvis, spine, neck, head, .. } = anatomy.clone();
        [self.names([pelvis]), self.names(spine), self.names(neck), self.names(head)].join(" | ")
    }

    /// `clavicle | shoulder elbow wrist`.
    pub fn arms(&self, anatomy: &Anatomy) -> String {
        let arms = anatomy.arms.iter().map(|arm| {
            let joints = [Some(arm.shoulder), arm.elbow, arm.wrist].into_iter().flatten();
            (arm.side, format!("{} | {}", self.names(arm.clavicle), self.names(joints)))
        });
        folded(&arms.collect::<Vec<_>>())
    }

    /// `thumb | finger | finger ...`.
    pub fn hands(&self, anatomy: &Anatomy) -> String {
        let hands = anatomy.arms.iter().map(|arm| {
            let digits = std::iter::once(&arm.thumb).chain(&arm.fingers).map(|digit| self.names(digit.clone()));
            (arm.side, digits.collect::<Vec<_>>().join(" | "))
        });
        folded(&hands.collect::<Vec<_>>())
    }
}

/// Writes each left and right once, with `*` where the left has `L` and the right has `R`.
fn folded(limbs: &[(Side, String)]) -> String {
    let pair = |pair: &[(Side, String)]| match pair {
        [(Side::Left, left), (Side::Right, right)] if left.len() == right.len() => {
            let fold = |(l, r)| {
                if l == r {
                    l
                } else if (l, r) == ('L', 'R') {
                    '*'
                } else {
                    '?'
                }
            };
            left.chars().zip(right.chars()).map(fold).collect()
        }
        _ => format!("{pair:?}"),
    };
    limbs.chunks(2).map(pair).collect::<Vec<String>>().join("; ")
}
