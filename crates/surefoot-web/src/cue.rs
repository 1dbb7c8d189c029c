//! One frame's input, as numbers that `ts/input.ts` writes straight into memory. The two list them in the same order.

use surefoot::ik::Effector;
use surefoot::{Grip, Input, WorldTransform};

use crate::Result;
use crate::values::index;

/// Room for all but the lists of legs, and to spare.
const FIXED_ROOM: usize = 224;
const EFFECTOR_ROOM: usize = Input::MAX_EFFECTORS + 1;

pub struct Cue {
    pub numbers: Vec<f64>,
    leg_weights: Vec<f32>,
    contacts: Vec<bool>,
    effectors: Vec<Effector>,
}

/// Past the end are zeros. Only a list that is too long, and will be refused, gets there.
pub struct Reader<'a>(std::slice::Iter<'a, f64>);

impl Reader<'_> {
    pub fn number(&mut self) -> f64 {
        self.0.next().copied().unwrap_or_default()
    }

    pub fn float(&mut self) -> f32 {
        self.number() as f32
    }

    pub fn switch(&mut self) -> bool {
        self.number() != 0.0
    }

    fn point(&mut self) -> [f64; 3] {
        [self.number(), self.number(), self.number()]
    }

    fn vector(&mut self) -> [f32; 3] {
        [self.float(), self.float(), self.float()]
    }

    fn rotation(&mut self) -> [f32; 4] {
        [self.float(), self.float(), self.float(), self.float()]
    }

    /// A switch, and then a value if that is on.
    fn optional<B, T>(&mut self, builder: B, read: fn(&mut Self) -> T, method: fn(B, T) -> B) -> B {
        if self.switch() { method(builder, read(self)) } else { builder }
    }
}

impl Cue {
    pub fn new(legs: usize) -> Self {
        Self {
            numbers: vec![0.0; FIXED_ROOM + 2 * legs],
            leg_weights: Vec::new(),
            contacts: Vec::new(),
            effectors: Vec::new(),
        }
    }

    /// What comes before the input is the caller's to read, with `header`.
    pub fn read<T>(&mut self, header: impl FnOnce(&mut Reader<'_>) -> T) -> Result<(T, Input<'_>)> {
        let mut reader = Reader(self.numbers.iter());
        let header = header(&mut reader);
        let root = WorldTransform { position: reader.point(), rotation: reader.rotation() };
        let mut input = Input::at(root).scale_by_axis(reader.vector());
        input = input.crouch(reader.float()).weight(reader.float()).leash(reader.float()).play_rate(reader.float());
        input = input.sprint(reader.switch()).stepping(reader.switch()).reset(reader.switch());
        input = reader.optional(input, Reader::switch, Input::grounded);
        for method in [Input::up, Input::velocity, Input::acceleration, Input::wished_velocity, Input::wished_facing] {
            input = reader.optional(input, Reader::vector, method);
        }
        input = reader.optional(input, Reader::point, Input::look_at);

        if reader.switch() {
            input = input.aim(reader.point(), index("joint", reader.number())?, reader.vector());
        }
        if reader.switch() {
            let grip = Grip::new(index("hand", reader.number())?, index("joint", reader.number())?, reader.vector());
            input = input.grip(reader.optional(grip, Reader::rotation, Grip::rotation));
        }
        let [effectors, leg_weights, contacts] = reader.point().map(|count| count as usize);
        self.effectors.clear();
        for _ in 0..effectors.min(EFFECTOR_ROOM) {
            let effector = Effector::at(index("joint", reader.number())?, reader.point()).weight(reader.float());
            self.effectors.push(reader.optional(effector, Reader::rotation, Effector::rotation));
        }
        self.leg_weights.clear();
        self.leg_weights.resize_with(leg_weights, || reader.float());
        self.contacts.clear();
        self.contacts.resize_with(contacts, || reader.switch());
        Ok((header, input.leg_weights(&self.leg_weights).contacts(&self.contacts).effectors(&self.effectors)))
    }
}
