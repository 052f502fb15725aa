//! Random rule files on lists, against plain Rust.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::plain::{ENDINGS, MOVERS, Plain, compare, is_for, rounds};

type Test = (&'static str, fn(&[i64]) -> bool);

const TESTS: [Test; 9] = [
    ("len(xs) == 1", |xs| xs.len() == 1),
    ("odd(total)", |xs| xs.iter().sum::<i64>() % 2 == 1),
    ("xor(xs) == 1", |xs| xs.iter().fold(0, |a, b| a ^ b) == 1),
    ("min(xs) + 1 == max(xs)", |xs| {
        xs.iter().min().is_some_and(|min| Some(&(min + 1)) == xs.iter().max())
    }),
    ("count(x == 1 for x in xs) >= 2", |xs| xs.iter().filter(|&&x| x == 1).count() >= 2),
    ("len(xs) > 1 and xs[2] == 2", |xs| xs.get(1) == Some(&2)),
    ("all(xs[i] < xs[i + 1] for i in 1..len(xs) - 1)", |xs| xs.is_sorted_by(|a, b| a < b)),
    ("any(twice(x) == y for x in xs, y in xs if x > 0)", |xs| {
        xs.iter().any(|&x| x > 0 && xs.contains(&(2 * x)))
    }),
    ("3 not in xs", |xs| !xs.contains(&3)),
];

/// What a move leaves in one place, from the two named members and the choice.
type Member = (&'static str, fn(i64, i64, i64) -> i64);

const MEMBERS: [Member; 7] = [
    ("a - k", |a, _, k| a - k),
    ("a - 1", |a, _, _| a - 1),
    ("a", |a, _, _| a),
    ("k - 1", |_, _, k| k - 1),
    ("b + 1", |_, b, _| b + 1),
    ("a + b", |a, b, _| a + b),
    ("b - a", |a, b, _| b - a),
];
const HEAVIEST: i64 = 11;

struct Line {
    mover: &'static str,
    /// `a`, and perhaps `b` or the numeral 1.
    items: Vec<&'static str>,
    /// Whether a run stands before each item, and after the last.
    runs: Vec<bool>,
    /// What replaces each item.
    left: Vec<Vec<Member>>,
    guard: Option<Test>,
}

struct Game {
    is_bag: bool,
    is_without_0: bool,
    /// Whether a `where` line keeps the lists light.
    is_bounded: bool,
    lines: Vec<Line>,
    /// With no test, `stuck`.
    endings: Vec<(&'static str, Option<Test>)>,
}

impl Game {
    fn random(random: &mut Rng) -> Self {
        let is_bag = random.bool();
        let line = |random: &mut Rng| {
            let items =
                [vec!["a"], vec!["a"], vec!["a", "b"], vec!["1", "a"]][random.usize(..4)].clone();
            let usable = if items.contains(&"b") { MEMBERS.len() } else { 4 };
            let members = |random: &mut Rng| {
                (0..[0, 1, 1, 1, 2][random.usize(..5)])
                    .map(|_| MEMBERS[random.usize(..usable)])
                    .collect()
            };
            Line {
                mover: MOVERS[random.usize(..4)],
                runs: (0..=items.len())
                    .map(|at| (!is_bag || at == 1) && random.u8(..5) > 0)
                    .collect(),
                left: items.iter().map(|_| members(random)).collect(),
                guard: TESTS.get(random.usize(..27)).copied(),
                items,
            }
        };
        let ending =
            |random: &mut Rng| (ENDINGS[random.usize(..8)], TESTS.get(random.usize(..12)).copied());
        Self {
            is_bag,
            is_without_0: random.bool(),
            is_bounded: true,
            lines: (0..random.usize(1..4)).map(|_| line(random)).collect(),
            endings: (0..random.usize(..3)).map(|_| ending(random)).collect(),
        }
    }

    fn rules(&self) -> String {
        let list = |items: &[&str]| match self.is_bag {
            true => format!("{{{}}}", items.join(", ")),
            false => format!("[{}]", items.join(", ")),
        };
        let mut text = format!(
            "game g\nposition {} {}\nlet total = sum(xs)\nlet twice(x) = 2x\n",
            list(&["xs"]),
            if self.is_without_0 { "without 0" } else { "" },
        );
        if self.is_bounded {
            text += &format!("where total + len(xs) <= {HEAVIEST}\n");
        }
        for line in &self.lines {
            let (mut before, mut after) = (Vec::new(), Vec::new());
            for (at, &has_run) in line.runs.iter().enumerate() {
                before.extend(
                    has_run.then_some("...").into_iter().chain(line.items.get(at).copied()),
                );
                let members = line.left.get(at).into_iter().flatten().map(|member| member.0);
                after.extend(has_run.then_some("...").into_iter().chain(members));
            }
            let guard = line.guard.map_or(String::new(), |test| format!(" if {}", test.0));
            text += &format!(
                "{} {} -> {} for k in 1..2{guard}\n",
                line.mover,
                list(&before),
                list(&after)
            );
        }
        for (who, test) in &self.endings {
            text += &format!("{who} when {}\n", test.map_or("stuck", |test| test.0));
        }
        text
    }

    fn tidied(&self, mut xs: Vec<i64>) -> Vec<i64> {
        xs.retain(|&x| x != 0 || !self.is_without_0);
        if self.is_bag {
            xs.sort_unstable();
        }
        xs
    }

    /// Whether the items of `line` may stand at these places of a list of this length.
    fn fits(&self, line: &Line, places: &[usize], length: usize) -> bool {
        if self.is_bag {
            return (places.len() == 1 || places[0] != places[1])
                && (line.runs[1] || length == places.len());
        }
        let starts = [0].into_iter().chain(places.iter().map(|place| place + 1));
        let gaps = starts.zip(places.iter().copied().chain([length]));
        gaps.zip(&line.runs).all(|((start, end), &has_run)| start == end || has_run && start < end)
    }
}

impl Plain for Game {
    type State = Vec<i64>;

    fn text(&self, xs: &Vec<i64>) -> String {
        format!("g({xs:?})")
    }

    fn moves(&self, xs: &Vec<i64>, player: usize) -> BTreeSet<Vec<i64>> {
        let (mut moves, length) = (BTreeSet::new(), xs.len());
        let lines = self.lines.iter().filter(|line| is_for(line.mover, player));
        for line in lines.filter(|line| line.guard.is_none_or(|test| test.1(xs))) {
            for (code, k) in (0..length * length).flat_map(|code| [(code, 1), (code, 2)]) {
                let places = &[code / length, code % length][..line.items.len()];
                let named = |name| {
                    line.items.iter().position(|item| *item == name).map(|at| xs[places[at]])
                };
                if !self.fits(line, places, length) || named("1").is_some_and(|member| member != 1)
                {
                    continue;
                }
                let (a, b) = (named("a").unwrap(), named("b").unwrap_or(0));
                let replaced = |at: usize| match places.iter().position(|&place| place == at) {
                    Some(item) => line.left[item].iter().map(|member| member.1(a, b, k)).collect(),
                    None => vec![xs[at]],
                };
                let to = self.tidied((0..length).flat_map(replaced).collect());
                let is_light = to.iter().map(|x| x + 1).sum::<i64>() <= HEAVIEST;
                if to.iter().all(|&x| x >= 0) && (is_light || !self.is_bounded) {
                    moves.insert(to);
                }
            }
        }
        moves
    }

    fn ending(&self, xs: &Vec<i64>, is_stuck: bool) -> Option<&'static str> {
        let holds = |test: &Option<Test>| test.map_or(is_stuck, |test| test.1(xs));
        self.endings.iter().find(|(_, test)| holds(test)).map(|(who, _)| *who)
    }
}

#[test]
fn lists_play_as_their_patterns_say() {
    rounds(600, |random| {
        let game = Game::random(random);
        let length = random.usize(..4);
        let start = (0..length).map(|_| random.i64(0..if length == 3 { 3 } else { 5 })).collect();
        compare(&game, &game.rules(), &game.tidied(start), random)
    });
}

/// Without `where` or endings, some of these are sums of their members, and some nearly.
#[test]
fn independent_members_are_added() {
    let (mut random, mut sums) = (Rng::with_seed(5), 0);
    for _ in 0..400 {
        let mut game = Game { is_bounded: false, endings: Vec::new(), ..Game::random(&mut random) };
        game.lines.truncate(2);
        // So that play ends, a member is replaced only by smaller ones.
        let members = game.lines.iter_mut().flat_map(|line| &mut line.left).flatten();
        members.for_each(|member| *member = MEMBERS[random.usize(..2)]);
        game.lines
            .retain(|line| line.items != ["1", "a"] && line.left.get(1).is_none_or(Vec::is_empty));
        let rules = game.rules();
        sums += usize::from(
            grundy_rulebook::Rulebook::parse(&rules, None).unwrap().has_independent_members(),
        );
        let start = (0..random.usize(..4)).map(|_| random.i64(0..3)).collect();
        compare(&game, &rules, &game.tidied(start), &mut random);
    }
    assert!((100..300).contains(&sums), "{sums}");
}
