//! The trace under a foot.

use surefoot::ground::{Ground, Plane, Trace};

use super::*;

#[test]
fn a_trace_looks_half_a_metre_up_and_down() {
    let finds =
        |trace: Trace| [0.51, 0.49, -0.49, -0.51, -0.56].map(|y| trace.cast(&Plane::level(y), [0.0; 3]).is_some());
    assert_eq!(finds(Trace::default()), [false, true, true, false, false]);
    assert_eq!(finds(Trace::sphere()), [false, true, true, true, false]);
    assert_eq!(finds(Trace::ray().above(0.3).below(0.6)), [false, false, true, true, true]);
}

#[test]
fn a_trace_scales_with_the_leg_and_follows_any_up() {
    let trace = Trace::sphere().for_leg(1.7).up([0.0, 0.0, 2.0]);
    assert_eq!(trace.probe([1.0, 2.0, 3.0]), Probe::sphere([1.0, 2.0, 4.0], [0.0, 0.0, -1.0], 2.0, 0.1));
    let wall = Plane::new([0.0, 0.0, 2.5], [0.0, 0.0, 1.0]);
    assert_hit(trace.cast(&wall, [1.0, 2.0, 3.0]), DVec3::new(1.0, 2.0, 2.5), [0.0, 0.0, 1.0]);
}

#[test]
fn a_hosts_nonsense_counts_as_a_miss() {
    struct Always(Hit);
    impl Ground for Always {
        fn cast(&self, _: &Probe) -> Option<Hit> {
            Some(self.0)
        }
    }
    for hit in [Hit::new([f64::NAN; 3], UP), Hit::new([3e30; 3], UP), Hit::new([0.0; 3], [0.0; 3])] {
        assert_eq!(Trace::ray().cast(&Always(hit), [0.0; 3]), None);
    }
}
