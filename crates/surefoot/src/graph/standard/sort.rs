//! Sorts clips into roles: by how they move, and among those that move alike, by their names.

use super::Role;
use super::words::{self, Words};
use crate::clip::Clip;
use crate::graph::space::wrapped;
use crate::math::Order;

/// Hips lower than this share of their standing height are crouched, and lower than this other are not on the feet.
const CROUCHED: f32 = 0.75;
const PRONE: f32 = 0.3;
/// Standard lengths that an ankle may stray in a clip that stands.
const SHUFFLE: f32 = 0.12;
/// The same for an idle that moves a foot and puts it back.
const SHIFT: f32 = 0.6;
/// Idles are of like stance if each foot, and the hips' height, are within this many standard lengths.
const LIKE_STANCE: f32 = 0.1;
/// Standard lengths a second above which a nameless cycle is a run, and a sprint.
pub(super) const RUNS_FROM: f32 = 2.2;
const SPRINTS_FROM: f32 = 5.5;
/// Cycles that travel within this many degrees of each other go the same way.
pub(super) const SAME_WAY: f32 = 25.0;

/// Degrees from forward to the way that a clip travels, with right positive.
pub(super) fn direction(clip: &Clip) -> f32 {
    -clip.ground_direction().to_degrees()
}

pub(super) fn go_alike(a: &Clip, b: &Clip) -> bool {
    wrapped(direction(a) - direction(b)).abs() < SAME_WAY
}

struct Candidate<'a> {
    index: usize,
    clip: &'a Clip,
    words: Words,
}

pub(super) fn sort(clips: &[Clip], is_cut: &[bool]) -> Vec<Option<Role>> {
    let mut names: Vec<_> = clips.iter().map(|clip| Words::of(clip.name())).collect();
    Words::drop_shared(&mut names);
    let all = clips.iter().zip(names).enumerate().map(|(index, (clip, words))| Candidate { index, clip, words });
    let mut all: Vec<_> = all.filter(|each| !each.words.is_unfit()).collect();
    // The plainest name wins each role. Between equals, it is the first in the file.
    all.order_by_key(|Candidate { index, words, .. }| {
        let is_cut = is_cut[*index];
        (is_cut, is_cut && (words.has(words::START) || words.has(words::END)), words.oddness())
    });
    let (air, ground): (Vec<_>, Vec<_>) = all.iter().partition(|each| each.is_named_for_air());

    let mut roles = vec![None; clips.len()];
    for (candidate, role) in [idles(&ground), cycles(&ground), jumps(&air)].concat() {
        roles[candidate.index] = Some(role);
    }
    roles
}

/// Why a clip that was given no role has none.
pub(super) fn why_unused(clip: &Clip) -> &'static str {
    let each = Candidate { index: 0, clip, words: Words::of(clip.name()) };
    if each.words.is_unfit() {
        "named for something other than standing, walking, running or jumping"
    } else if clip.summary().hips_height <= PRONE {
        "the body is not on its feet"
    } else if each.travels() || each.stands() || each.shifts() || each.is_named_for_air() {
        "another clip, or none, suits the role better by its name"
    } else if !clip.is_looping() {
        "not a loop, and no loop can be cut from it"
    } else {
        "the feet neither stand nor step evenly on a floor"
    }
}

type Cast<'a> = Vec<(&'a Candidate<'a>, Role)>;

fn idles<'a>(all: &[&'a Candidate<'a>]) -> Cast<'a> {
    let standing =
        |crouched: bool| all.iter().copied().filter(move |each| each.stands() && each.crouches() == crouched);
    let is_named = |each: &&Candidate<'_>| each.words.has(words::IDLE);
    // With no name to go by, the calmest loop that is not frozen is the idle.
    let calmest = || {
        let alive = standing(false).filter(|each| each.clip.is_looping() && each.clip.summary().pose_range > 1e-3);
        alive.min_by(|a, b| a.clip.summary().pose_range.total_cmp(&b.clip.summary().pose_range))
    };
    let named: Vec<_> = standing(false).filter(is_named).collect();
    // One that shifts a foot is taken on its name, after any as plainly named that keeps still.
    let shifting =
        |crouched: bool| all.iter().copied().filter(move |each| each.shifts() && each.crouches() == crouched);
    let said_idle = (named.iter().copied().chain(shifting(false)))
        .min_by_key(|each| (each.words.oddness(), !each.stands(), !each.words.has(&words::IDLE[..2])));
    let mut cast = Cast::new();
    if let Some(first) = said_idle.or_else(calmest) {
        let is_alike = |each: &&Candidate<'_>| {
            each.index != first.index && each.words.oddness() == 0 && each.clip.is_looping() && each.stands_like(first)
        };
        cast.push((first, Role::Idle));
        cast.extend(named.into_iter().filter(is_alike).map(|each| (each, Role::IdleVariation)));
    }
    cast.extend(
        standing(true)
            .chain(shifting(true))
            .find(|each| each.words.has(words::CROUCH))
            .map(|each| (each, Role::CrouchIdle)),
    );
    cast
}

fn cycles<'a>(all: &[&'a Candidate<'a>]) -> Cast<'a> {
    let all: Vec<_> = all.iter().copied().filter(|each| each.travels()).collect();
    let plain = |list: &[&str]| all.iter().any(|each| each.words.has(list) && each.words.oddness() == 0);
    // Beside a jog or a trot, a run is the faster gait, unless something is faster still.
    let run = if plain(words::JOG) && !plain(words::SPRINT) { Role::Sprint } else { Role::Run };
    let mut cast = Cast::new();
    let named_first = all.iter().filter(|each| each.gait(run).1).chain(all.iter().filter(|each| !each.gait(run).1));
    for &each in named_first {
        let (role, is_named) = each.gait(run);
        let mut rivals = cast.iter().filter(|other| other.1 == role).map(|other| other.0);
        // A special walk does not fill a gap in the plain one's directions, nor a stray loop a gap in the gaits.
        let is_odd = rivals.clone().next().is_some_and(|first| each.words.oddness() > first.words.oddness());
        let is_stray = !is_named && each.words.oddness() > 0 && cast.iter().any(|other| other.0.gait(run).1);
        let is_taken = rivals.any(|other| go_alike(other.clip, each.clip));
        if !is_odd && !is_stray && !is_taken {
            cast.push((each, role));
        }
    }
    if cast.iter().all(|each| each.1 != Role::Run) {
        cast.iter_mut().filter(|each| each.1 == Role::Sprint).for_each(|each| each.1 = Role::Run);
    }
    cast
}

fn jumps<'a>(all: &[&'a Candidate<'a>]) -> Cast<'a> {
    let part = |each: &Candidate<'_>| {
        let has = |list| each.words.has(list);
        if has(words::LAND) || has(words::END) {
            Role::Land
        } else if has(words::START)
            || (has(words::JUMP) && !has(words::LOOP) && !has(words::IDLE) && !has(&words::FALL[..2]))
        {
            Role::Jump
        } else {
            Role::Fall
        }
    };
    // A jump that is only its start suits a controller best, and one from a walk or a run suits it least.
    let rank = |each: &&Candidate<'_>| {
        let is_moving = [words::WALK, words::JOG, words::RUN, words::SPRINT].iter().any(|list| each.words.has(list));
        (each.words.oddness(), is_moving, !each.words.has(words::START))
    };
    let on_feet = |each: &&Candidate<'_>| each.clip.summary().hips_end > PRONE;
    let best = |role| all.iter().copied().filter(on_feet).filter(|each| part(each) == role).min_by_key(rank);
    [Role::Jump, Role::Fall, Role::Land].into_iter().filter_map(|role| Some((best(role)?, role))).collect()
}

impl Candidate<'_> {
    fn is_named_for_air(&self) -> bool {
        [words::JUMP, words::FALL, words::LAND].iter().any(|list| self.words.has(list))
    }

    fn crouches(&self) -> bool {
        let is_named_upright = [words::IDLE, words::WALK, words::JOG, words::RUN, words::SPRINT];
        let is_plain = self.words.oddness() == 0 && is_named_upright.iter().any(|list| self.words.has(list));
        self.words.has(words::CROUCH) || (!is_plain && self.clip.summary().hips_height < CROUCHED)
    }

    fn stands(&self) -> bool {
        self.stays_within(SHUFFLE)
    }

    fn shifts(&self) -> bool {
        self.words.has(words::IDLE) && self.clip.summary().flight == 0.0 && self.stays_within(SHIFT)
    }

    fn stays_within(&self, feet_range: f32) -> bool {
        let summary = self.clip.summary();
        let comes_back = self.clip.is_looping() || summary.pose_gap < LIKE_STANCE;
        comes_back && self.clip.cycle().is_none() && summary.feet_range < feet_range && summary.hips_lowest > PRONE
    }

    fn stands_like(&self, other: &Self) -> bool {
        (0..self.clip.rig().anatomy().legs.len()).all(|leg| {
            let (own, others) = (self.clip.foot(leg, 0.0), other.clip.foot(leg, 0.0));
            own.ankle.distance(others.ankle) < LIKE_STANCE && (own.hip.y - others.hip.y).abs() < LIKE_STANCE
        })
    }

    fn travels(&self) -> bool {
        self.clip.cycle().is_some() && self.clip.summary().hips_height > PRONE && !self.words.has(words::IDLE)
    }

    /// The role that a cycle is for, and whether its name says so. `run` is the role of one that is named a run.
    fn gait(&self, run: Role) -> (Role, bool) {
        let names =
            [(words::SPRINT, Role::Sprint), (words::JOG, Role::Run), (words::RUN, run), (words::WALK, Role::Walk)];
        let named = names.iter().find(|each| self.words.has(each.0)).map(|each| each.1);
        let by_speed = match self.clip.velocity().length() {
            SPRINTS_FROM.. => Role::Sprint,
            RUNS_FROM.. => Role::Run,
            _ => Role::Walk,
        };
        let role = if self.crouches() { Role::CrouchWalk } else { named.unwrap_or(by_speed) };
        (role, named.is_some() || self.words.has(words::CROUCH))
    }
}
