//! One leg's place in the cycle.

/// How things stand with one foot.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demand {
    /// How far it is from its home, where 1 is far enough to step.
    pub strain: f32,
    /// Seconds until it is left too far behind, or twisted too far.
    pub time_left: f32,
    /// Of the feet that could start, the most eager does.
    pub eagerness: f32,
    /// Seconds until it is out of reach. It lifts by then, its turn or not.
    pub in_reach: f32,
    pub pace: f32,
    /// Whether its leg falls short of the ground.
    pub dangles: bool,
}

impl Demand {
    pub const NONE: Self = Self {
        strain: 0.0,
        time_left: f32::INFINITY,
        eagerness: 0.0,
        in_reach: f32::INFINITY,
        pace: 1.0,
        dangles: false,
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum State {
    #[default]
    Planted,
    /// It was content when its turn came, and sits this cycle out.
    Resting,
    /// It lifted at this phase.
    Swinging(f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LegClock {
    /// The share of the cycle since it landed.
    pub phase: f32,
    pub state: State,
    /// How much of the last slice it spent in this state.
    pub seconds: f32,
    /// How much the ground has lengthened the step that it is taking.
    pub pace: f32,
    /// Its rate against the clock's, while it falls in with a new gait.
    pub catching_up: f32,
    /// The wish to step, in seconds of strain.
    pub wish: f32,
    pub last_strain: f32,
    /// Whether its last step was one to stand on.
    pub is_placed: bool,
    /// How much of its strain does not count, since it was put down with that.
    pub excused: f32,
    /// Whether it has been moved on in this slice.
    pub has_run: bool,
    pub demand: Demand,
}

impl LegClock {
    pub const STILL: Self = Self {
        phase: 0.0,
        state: State::Planted,
        seconds: 0.0,
        pace: 1.0,
        catching_up: 1.0,
        wish: 0.0,
        is_placed: false,
        excused: 0.0,
        has_run: false,
        last_strain: 0.0,
        demand: Demand::NONE,
    };

    /// Moves on for `seconds` of a clock that makes `rate` cycles a second, and lands if the cycle ends.
    pub fn run(&mut self, rate: f32, seconds: f32) {
        let rate = rate * self.catching_up;
        (self.phase, self.has_run) = (self.phase + rate * seconds, true);
        if self.phase >= 1.0 {
            self.phase = self.phase.fract();
            (self.state, self.seconds) = (State::Planted, self.phase / rate);
        }
    }
}
