//! The cheapest tree in a graph whose links have a direction, by the method of Chu, Liu and Edmonds.

use super::score::least;

#[derive(Clone, Copy)]
struct Link {
    from: usize,
    to: usize,
    cost: f32,
}

/// Each node's parent in the cheapest tree that hangs from node 0, which is given itself. `cost(from, to)` is finite.
pub(super) fn parents(count: usize, cost: &dyn Fn(usize, usize) -> f32) -> Vec<usize> {
    // A group is a node, or a cycle of groups. Each has its cheapest way in from every node, and the one that it took.
    let into = |to: usize| (0..count).map(|from| Link { from, to, cost: cost(from, to) }).collect();
    let mut ways_in: Vec<Vec<Link>> = (0..count).map(into).collect();
    let (mut taken, mut within) = (vec![None::<Link>; 2 * count], vec![None::<usize>; 2 * count]);
    let mut outermost: Vec<usize> = (0..count).collect();
    let mut group = 1;
    while group < ways_in.len() {
        taken[group] = least(ways_in[group].iter().copied().filter(|way| outermost[way.from] != group), |way| way.cost);
        let source = |&member: &usize| Some(outermost[taken[member]?.from]);
        let mut cycle = vec![group];
        cycle.extend(std::iter::successors(source(&group), source).take_while(|&member| member != group));
        if source(&cycle[cycle.len() - 1]) == Some(group) {
            // To enter a cycle is to give up one of its own links.
            let mut joined = vec![Link { from: 0, to: 0, cost: f32::INFINITY }; count];
            for &member in &cycle {
                let saved = taken[member].map_or(0.0, |way| way.cost);
                for (best, way) in joined.iter_mut().zip(std::mem::take(&mut ways_in[member])) {
                    if way.cost - saved < best.cost {
                        *best = Link { cost: way.cost - saved, ..way };
                    }
                }
                within[member] = Some(ways_in.len());
            }
            outermost.iter_mut().for_each(|outer| *outer = within[*outer].unwrap_or(*outer));
            ways_in.push(joined);
        }
        group += 1;
    }
    let mut parents = vec![0; count];
    for group in (1..ways_in.len()).rev() {
        if let Some(Link { from, to, .. }) = taken[group] {
            parents[to] = from;
            let entered = std::iter::successors(Some(to), |&inner| within[inner]).take_while(|&inner| inner != group);
            entered.for_each(|inner| taken[inner] = None);
        }
    }
    parents
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_tree_is_cheaper() {
        const COUNT: usize = 5;
        for seed in 0..60 {
            let cost = |from: usize, to: usize| {
                ((seed + 3) * (from * 7 + to * to * 13 + 5).pow(2) % 97 + 40 * usize::from(from == 0)) as f32
            };
            let total = |tree: &[usize]| {
                let is_rooted = |node: usize| (0..COUNT).fold(node, |node, _| tree[node]) == 0;
                (0..COUNT).all(is_rooted).then(|| (1..COUNT).map(|to| cost(tree[to], to)).sum::<f32>())
            };
            let every = (0..COUNT.pow(4)).map(|code| [625, 125, 25, 5, 1].map(|digit| code / digit % COUNT));
            assert_eq!(total(&parents(COUNT, &cost)), every.filter_map(|tree| total(&tree)).reduce(f32::min));
        }
    }
}
