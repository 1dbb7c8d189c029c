//! BVH does not say what its lengths are in.

/// Metres from the soles to the top of the skeleton, for a usual person and for any other body.
const PERSON: f64 = 1.7;
const CREATURE: f64 = 1.0;

const METRIC: [(f64, &str); 3] = [(1.0, "metres"), (0.01, "centimetres"), (0.001, "millimetres")];
/// These lie too near one another to tell apart on a body of unknown size.
const OTHERS: [(f64, &str); 4] =
    [(0.0254, "inches"), (0.0254 / 0.45, "the CMU database's unit"), (0.1, "decimetres"), (0.3048, "feet")];
/// A metric unit that is wrong by less than this factor for a person is taken before any other.
const PLAUSIBLE: f64 = 1.6;

/// The metres in one unit, and the unit's name, for a body that is `height` units tall.
pub fn guess(height: f64, is_person: bool) -> (f64, &'static str) {
    let misfit = |unit: f64| {
        let ratio = height * unit / if is_person { PERSON } else { CREATURE };
        ratio.max(ratio.recip())
    };
    let nearer = |best: (f64, &'static str), other: (f64, &'static str)| {
        if misfit(other.0) < misfit(best.0) { other } else { best }
    };
    let metric = METRIC.into_iter().fold(METRIC[0], nearer);
    if is_person && misfit(metric.0) > PLAUSIBLE { OTHERS.into_iter().fold(metric, nearer) } else { metric }
}
