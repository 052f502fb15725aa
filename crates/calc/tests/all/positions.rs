//! Games and their arguments, with and without brackets.

use grundy_calc::{Kind, Node, join_words, parse};
use grundy_core::Result;
use grundy_core::text::fold_name;

fn read(source: &str) -> Result<Node> {
    let games = ["nim", "take", "cutcake", "clobber", "hex", "toadsandfrogs", "chomp"];
    parse(source, &|name| games.contains(&fold_name(name).as_str()))
}

/// The tree, with `;` between a game's arguments.
fn outline(node: &Node) -> String {
    let children: Vec<String> = node.children().into_iter().map(outline).collect();
    match &node.kind {
        Kind::Game(call) => {
            let arguments = call.arguments.iter().map(|argument| match &argument.name {
                Some((name, _)) => format!("{name}={}", argument.text),
                None => argument.text.clone(),
            });
            format!("{}<{}>", call.name, arguments.collect::<Vec<_>>().join(";"))
        }
        Kind::Name(name) => name.clone(),
        Kind::Literal(parts) => parts.number.to_string(),
        Kind::Sum(_) => children.join(" + "),
        Kind::Negative(_) => format!("-{}", children[0]),
        _ => format!("[{}]", children.join(" ")),
    }
}

#[test]
fn brackets_are_optional() {
    #[rustfmt::skip]
    let cases: &[(&[&str], &str)] = &[
        (&["nim(3, 4, 5)", "nim 3 4 5", "nim 3,4,5", "nim 3, 4, 5", "nim (3,4,5)", "'nim 3 4 5'"], "nim<3;4;5>"),
        (&["cutcake 4x7", "cutcake 4 x 7", "cutcake 4×7", "cutcake 4 X7", "cutcake(4 x 7)"], "cutcake<4;7>"),
        (&["take(10, limit=3)", "take 10 limit=3", "take 10, limit = 3"], "take<10;limit=3>"),
        (&["take(limit=3) 10"], "take<limit=3;10>"),
        (&["take 9 set={1, 3, 4}"], "take<9;set={1, 3, 4}>"),
        (&["clobber XO|OX", "clobber(\"XO|OX\")", "clobber “XO|OX”", "clobber(XO|OX)"], "clobber<XO|OX>"),
        (&["clobber .X|#O"], "clobber<.X|#O>"),
        (&["hex(7, \"a1, d4)\")"], "hex<7;a1, d4)>"),
        (&["nim(10^30 + 1)"], "nim<10^30 + 1>"),
        (&["nim 10^30+1 2 * 3"], "nim<10^30+1;2 * 3>"),
        (&["chomp([5, 3, 2])", "chomp [5, 3, 2]"], "chomp<[5, 3, 2]>"),
        (&["nim 3 4 + cutcake 2x3 - 1", "nim 3 4+cutcake(2,3)-1"], "nim<3;4> + cutcake<2;3> + -1"),
        (&["{nim 3, nim 4 | nim 5}"], "[nim<3> nim<4> nim<5>]"),
        (&["cool(nim 3 4, 1)"], "[nim<3;4> 1]"),
        (&["nim 3 == nim 4", "nim 3==nim 4"], "[nim<3> nim<4>]"),
        (&["Toads-And-Frogs T.F"], "Toads-And-Frogs<T.F>"),
        (&["toads-and-frog(\"T.F\")"], "toads-and-frog<T.F>"),
        (&["a-b"], "a + -b"),
        (&["a-toads-and-frogs(TF)"], "a + -toads-and-frogs<TF>"),
        (&["../my-2.game 3 4", "../my-2.game(3, 4)"], "../my-2.game<3;4>"),
        (&["-2pile.game(3)"], "-2pile.game<3>"),
        (&["\"my games/a.game\"", "'my games/a.game'"], "my games/a.game<>"),
        (&["take"], "take<>"),
    ];
    for (spellings, tree) in cases {
        for spelling in *spellings {
            assert_eq!(read(spelling).as_ref().map(outline), Ok((*tree).to_owned()), "{spelling}");
        }
    }
}

#[test]
fn the_shells_quotes_are_put_back() {
    let cases: [(&[&str], &str); 11] = [
        (&["hex", "7", "a1 d4"], "hex<7;a1 d4>"),
        (&["nim", "10^30 + 1"], "nim<10^30 + 1>"),
        (&["nim", "3", "2 + 2", "5 6"], "nim<3;(2 + 2);5;6>"),
        (&["clobber", "XO\nOX"], "clobber<XO\nOX>"),
        (&["take", "9", "set={1, 3}"], "take<9;set={1, 3}>"),
        (&["my games/a.game", "3"], "my games/a.game<3>"),
        (&["take", "set=1", "set=2^3", "9", "most=2"], "take<set={1, 2^3};9;most=2>"),
        (&["take", "a=1", "a=2", "b=3", "b=4"], "take<a={1, 2};b={3, 4}>"),
        (&["Jo's \"best\" one.game", "3"], "Jo's \"best\" one.game<3>"),
        (&["a\u{a0}b.game", "3"], "a\u{a0}b.game<3>"),
        (&["nim 3", "+", "cutcake 2 x 3"], "nim<3> + cutcake<2;3>"),
    ];
    for (words, tree) in cases {
        assert_eq!(outline(&read(&join_words(words)).unwrap()), tree);
    }
}

#[test]
fn unclear_arguments_are_refused_at_their_place() {
    let cases = [
        ("nim 3 + 1", 7, "`nim(3 + 1)` for one number, or `nim(3) + 1`"),
        ("nim(3, 4", 4, "never closed"),
        ("clobber(\"XO)", 9, "never closed"),
        ("nim(3,,4)", 7, "an argument"),
        ("nim(3) nim(4)", 8, "`+`"),
        ("nim = 3", 1, "a game"),
    ];
    for (source, column, cause) in cases {
        let error = read(source).expect_err(source);
        assert!(error.to_string().contains(cause), "{source}: {error}");
        assert_eq!(error.place().unwrap().column, column, "{source}");
    }
}
