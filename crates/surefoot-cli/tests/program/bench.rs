use crate::shell::Shell;

/// The first figure on each line that a bench prints: characters, time, probes, footsteps and bytes of state.
fn figures(flags: &str) -> [f64; 5] {
    let printed = Shell::new().run(&format!("bench mannequin --characters 4 --frames 120 {flags}")).stdout;
    let figures = printed.lines().map(|line| line.split_whitespace().nth(1).unwrap().parse().unwrap());
    figures.collect::<Vec<_>>().try_into().unwrap()
}

#[test]
fn a_crowd_walks_under_every_drive_and_on_a_terrain() {
    for flags in
        ["", "--drive clips --rate 15 --no-minor-joints", "--clip Walk_Forward", "--terrain floor.obj --threads 2"]
    {
        let [characters, time, probes, footsteps, bytes] = figures(flags);
        assert!(characters == 4.0 && time > 0.0 && bytes > 1000.0, "{flags}");
        assert!((0.3..5.0).contains(&probes) && (2.5..5.0).contains(&footsteps), "{flags}: {probes}, {footsteps}");
    }
}

#[test]
fn a_restless_crowd_probes_more_than_a_steady_one() {
    assert!(figures("--restless")[2] > 1.5 * figures("")[2]);
}

#[test]
fn matrices_can_be_left_out() {
    let printed = |flags: &str| Shell::new().run(&format!("bench mannequin --characters 2 --frames 1 {flags}")).stdout;
    assert!(printed("--no-matrices").contains(" and 0 of matrices") && !printed("").contains(" and 0 of matrices"));
}

#[test]
fn only_the_characters_own_probes_are_counted() {
    assert_eq!(figures("--terrain floor.obj --feet off")[2], 0.0);
    assert_eq!(figures("--feet basic --no-pose")[2], 2.0);
}

#[test]
fn an_empty_crowd_or_a_missing_terrain_is_refused() {
    let shell = Shell::new();
    shell.exits(2, &["bench", "mannequin", "--characters", "0"]);
    shell.refuses("bench mannequin --terrain moon", "no such built-in terrain");
}

#[test]
fn a_level_in_centimetres_with_z_up_is_walked_as_the_same_in_metres() {
    let shell = Shell::new();
    shell.write("z.obj", "v -500 500 0\nv -500 -500 0\nv 500 -500 0\nv 500 500 0\nf 1 2 3 4\n");
    let run = |flags: &str| shell.run(&format!("bench mannequin --characters 2 --frames 60 --terrain {flags}"));
    let work = |flags: &str| run(flags).stdout.lines().skip(2).collect::<String>();
    assert_eq!(work("z.obj --terrain-scale 0.01 --terrain-up z"), work("floor.obj"));
    assert!(run("z.obj").stderr.contains("--terrain-up z"));
}
