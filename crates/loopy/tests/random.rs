//! Random small graphs with cycles, against plain search of the whole sum.

use grundy_core::{Budget, Player, Result};
use grundy_loopy::{Algebra, Link, Loops, Loopy, Name, Position};
use grundy_values::{Arena, Value};
use grundy_walk::{Retrograde, Sequel, Sequels, Verdict};

type Graph = Vec<[Vec<usize>; 2]>;

/// Most moves lead onwards, so that not every game is a draw.
fn random_graph(rng: &mut fastrand::Rng, most: usize) -> Graph {
    let (size, back) = (rng.usize(1..=most), rng.u8(1..6));
    let mut moves = |from: usize| -> Vec<usize> {
        let count = rng.usize(0..=2) + usize::from(from + 2 < size);
        let to = |_| {
            let least = if rng.u8(..10) < back { 0 } else { from + 1 };
            (least < size).then(|| rng.usize(least..size))
        };
        (0..count).filter_map(to).collect()
    };
    (0..size).map(|from| [moves(from), moves(from)]).collect()
}

fn values(algebra: &mut Algebra, graph: &Graph) -> Result<Vec<Loopy>> {
    let links = |side: &Vec<usize>| side.iter().map(|&to| Link::Node(to)).collect();
    let positions: Vec<Position> = graph.iter().map(|node| node.each_ref().map(links)).collect();
    algebra.from_graph(&positions)
}

struct Sum<'a>(&'a [Graph]);
type Turn = (Vec<usize>, Player);

impl Sequels<Turn> for Sum<'_> {
    fn sequel(&mut self, (nodes, mover): &Turn) -> Result<Sequel<Turn>> {
        let mut moves = Vec::new();
        for (part, graph) in self.0.iter().enumerate() {
            for &to in &graph[nodes[part]][*mover as usize] {
                let mut nodes = nodes.clone();
                nodes[part] = to;
                moves.push((nodes, mover.opponent()));
            }
        }
        Ok(if moves.is_empty() { Sequel::End(Verdict::Loss) } else { Sequel::Moves(moves) })
    }

    fn check_depth(&self, _: usize) -> Result<()> {
        Ok(())
    }
}

fn searched(graphs: &[Graph], first: Player) -> Result<Verdict> {
    let root = (vec![0; graphs.len()], first);
    Retrograde::default().verdict(root, &mut Sum(graphs), &Budget::default())
}

fn with_algebra(test: impl FnOnce(&mut Algebra) -> Result<()>) {
    test(&mut Loops::default().algebra(&mut Arena::new(), &Budget::default())).unwrap();
}

#[test]
fn sums_go_as_plain_search_says() {
    with_algebra(|algebra| {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1500 {
            let graphs: Vec<Graph> = (0..3).map(|_| random_graph(&mut rng, 6)).collect();
            let mut sum = Loopy::from(Value::ZERO);
            for count in 1..=graphs.len() {
                let value = values(algebra, &graphs[count - 1])?[0];
                let negative = algebra.negative(value)?;
                let before = std::mem::replace(&mut sum, value);
                sum = algebra.add(before, value)?;
                for first in Player::BOTH {
                    let plain = searched(&graphs[..count], first)?;
                    assert_eq!(algebra.verdict(sum, first)?, plain, "{graphs:?}");
                    assert_eq!(algebra.verdict_of_difference(before, negative, first)?, plain);
                }
            }
        }
        Ok(())
    });
}

#[test]
fn the_order_holds_in_every_sum_and_equal_stoppers_are_one() {
    with_algebra(|algebra| {
        let mut rng = fastrand::Rng::with_seed(2);
        let graphs: Vec<Graph> = (0..250).map(|_| random_graph(&mut rng, 7)).collect();
        let (mut games, mut results) = (Vec::new(), Vec::new());
        for graph in &graphs {
            games.push(values(algebra, graph)?[0]);
            let mut for_left = Vec::new();
            for other in &graphs[..40] {
                let sum = [graph.clone(), other.clone()];
                for_left.push(searched(&sum, Player::Left)?);
                for_left.push(searched(&sum, Player::Right)?.opposite());
            }
            results.push(for_left);
        }
        for (a, b) in (0..games.len()).flat_map(|a| (0..graphs.len()).map(move |b| (a, b))) {
            if algebra.le(games[a], games[b])? {
                assert!(results[a].iter().zip(&results[b]).all(|(a, b)| a <= b), "{a} {b}");
                if algebra.is_stopper(games[a]) && algebra.le(games[b], games[a])? {
                    assert_eq!(games[a], games[b]);
                }
            }
        }
        Ok(())
    });
}

#[test]
fn nearly_every_side_is_found_to_be_a_stopper() {
    with_algebra(|algebra| {
        let (mut rng, mut missed) = (fastrand::Rng::with_seed(3), Vec::new());
        for _ in 0..5000 {
            let value = values(algebra, &random_graph(&mut rng, 12))?[0];
            if Player::BOTH.iter().any(|&side| algebra.side(value, side).is_err()) {
                missed.push(algebra.text(value)?);
            }
        }
        assert!(missed.len() <= 1, "{missed:#?}");
        Ok(())
    });
}

#[test]
fn a_vast_number_is_added_without_counting_it_down() {
    with_algebra(|algebra| {
        let mut rng = fastrand::Rng::with_seed(6);
        let vast = algebra.arena.integer(1 << 60);
        for _ in 0..300 {
            let [a, b] = [(); 2].map(|()| values(algebra, &random_graph(&mut rng, 6)).unwrap()[0]);
            let mut sum = algebra.add(a, vast.into())?;
            for term in [b, (-vast).into()] {
                sum = algebra.add(sum, term)?;
            }
            assert_eq!(sum, algebra.add(a, b)?);
        }
        Ok(())
    });
}

#[test]
fn a_value_is_that_of_the_game_that_is_played_for_it() {
    with_algebra(|algebra| {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..500 {
            let mut met = vec![values(algebra, &random_graph(&mut rng, 8))?[0]];
            let mut graph = Graph::new();
            while let Some(&value) = met.get(graph.len()) {
                graph.push(Player::BOTH.map(|player| {
                    let options = algebra.playable_options(value, player).unwrap().into_iter();
                    let place = |option| {
                        met.extend((!met.contains(&option)).then_some(option));
                        met.iter().position(|&known| known == option).unwrap()
                    };
                    options.map(place).collect()
                }));
            }
            assert_eq!(values(algebra, &graph)?, met);
        }
        Ok(())
    });
}

#[test]
fn known_values_print_by_their_names() {
    with_algebra(|algebra| {
        let [on, over, upon, small] = [Name::On, Name::Over, Name::Upon, Name::UpToTheOn]
            .map(|it| algebra.named(it).unwrap());
        let [star, vast] = [Value::STAR, algebra.arena.integer(-1 << 60)].map(Loopy::from);
        let (off, under) = (algebra.negative(on)?, algebra.negative(over)?);
        for (value, text) in [
            (algebra.add(on, off)?, "dud"),
            (algebra.add(vast, on)?, "on"),
            (algebra.add(vast, under)?, "-1152921504606846976under"),
            (algebra.add(over, Value::UP.into())?, "over"),
            (algebra.add(upon, star)?, "^[on]*"),
            (algebra.add(small, star)?, "^<on>*"),
            (algebra.add(small, upon)?, "{0|^<on>*} & ^[on]"),
            (algebra.degree(upon)?, "^<on>"),
            (algebra.negative(small)?, "v<on>"),
            (algebra.tiny(on)?, "Tiny(on)"),
            (algebra.tiny(over)?, "Tiny(over)"),
            (algebra.from_options(&[over], &[under])?, "+-over"),
            (algebra.times(&4.into(), upon)?, "{0|||0||0|^[on]*}"),
        ] {
            assert_eq!(algebra.text(value)?, text);
        }
        Ok(())
    });
}

#[test]
fn a_side_that_is_no_stopper_still_adds_and_compares() {
    // Bach's Carousel, then the nodes 0, *, 1 and 1*.
    let (zero, star, one, one_star) = (4, 5, 6, 7);
    let carousel: Graph = vec![
        [vec![zero, 1], vec![zero]],
        [vec![one], vec![one, 2]],
        [vec![star, 3], vec![star]],
        [vec![one_star], vec![one_star, 0]],
        [vec![], vec![]],
        [vec![zero], vec![zero]],
        [vec![zero], vec![]],
        [vec![one], vec![one]],
    ];
    with_algebra(|algebra| {
        let value = values(algebra, &carousel)?[0];
        assert!(algebra.side(value, Player::Left).is_err_and(|error| error.is_limit()));
        assert_eq!(algebra.type_name(value)?, "N");
        assert_eq!(algebra.text(value)?, "a{1|1,{1*|a||*}||0} & b{0,{1|||1*|b||*}|0}");
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..100 {
            let graphs = [carousel.clone(), random_graph(&mut rng, 5), random_graph(&mut rng, 5)];
            let [second, third] = [1, 2].map(|part| values(algebra, &graphs[part]).unwrap()[0]);
            let (sum, negative) = (algebra.add(value, second)?, algebra.negative(third)?);
            for first in Player::BOTH {
                let verdict = algebra.verdict_of_difference(sum, negative, first)?;
                assert_eq!(verdict, searched(&graphs, first)?, "{graphs:?}");
            }
            let again = values(algebra, &carousel)?[0];
            let again = algebra.add(second, again)?;
            assert!(algebra.compare(sum, again)?.is_some_and(|order| order.is_eq()));
        }
        Ok(())
    });
}
