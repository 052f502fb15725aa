//! A tree as text, JSON and DOT.

use std::io::Write;

use grundy_core::{Player, Result, deeper};
use grundy_draw::{Color, escape};
use serde_json::json;

use super::{Branch, Node, Tree};

pub(super) fn text(tree: &Tree, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "{}", heading(tree.root()))?;
    text_below(tree, tree.root(), "", out)?;
    if tree.nodes.iter().flat_map(|node| &node.branches).any(|branch| tree.wins(branch)) {
        writeln!(out, "\n★ marks a winning move.")?;
    }
    if tree.nodes.iter().any(|node| node.is_repeat) {
        writeln!(out, "\n↻ marks a position whose moves are shown elsewhere in the tree.")?;
    }
    Ok(())
}

fn heading(node: &Node) -> String {
    format!("{}  {}", node.text, marked_type(node))
}

/// The type, and for a leaf, why play is not followed further.
fn marked_type(node: &Node) -> String {
    let found = node.position_type;
    match &node.ending {
        Some(ending) => format!("{found} ({ending})"),
        None if node.is_cut => format!("{found} …"),
        None if node.is_repeat => format!("{found} ↻"),
        None => found.to_string(),
    }
}

fn text_below(tree: &Tree, node: &Node, indent: &str, out: &mut dyn Write) -> Result<()> {
    for (index, branch) in node.branches.iter().enumerate() {
        let (fork, trunk) =
            if index + 1 == node.branches.len() { ("└─", "   ") } else { ("├─", "│  ") };
        let (to, star) = (&tree.nodes[branch.to], if tree.wins(branch) { "★ " } else { "" });
        let who = if tree.is_impartial { String::new() } else { format!("{}: ", branch.player) };
        let words = branch.words.strip_suffix(&format!(" to {}", to.text)).unwrap_or(&branch.words);
        writeln!(out, "{indent}{fork} {star}{who}{words} → {}", heading(to))?;
        deeper(|| text_below(tree, to, &format!("{indent}{trunk}"), out))?;
    }
    Ok(())
}

pub(super) fn json(tree: &Tree, out: &mut dyn Write) -> Result<()> {
    json_node(tree, tree.root(), None, out)?;
    Ok(writeln!(out)?)
}

fn json_node(tree: &Tree, node: &Node, by: Option<&Branch>, out: &mut dyn Write) -> Result<()> {
    write!(out, r#"{{"position":{},"type":"{}""#, json!(node.text), node.position_type)?;
    if let Some(branch) = by {
        write!(out, r#","move":{},"winning":{}"#, json!(branch.words), tree.wins(branch))?;
    }
    if node.is_cut {
        write!(out, r#","cut":true"#)?;
    }
    if node.is_repeat {
        write!(out, r#","repeat":true"#)?;
    }
    if let Some(ending) = &node.ending {
        write!(out, r#","ending":{}"#, json!(ending))?;
    }
    for (player, name) in Player::BOTH.into_iter().zip(["left", "right"]) {
        write!(out, r#","{name}":["#)?;
        let own =
            node.branches.iter().filter(|branch| tree.is_impartial || branch.player == player);
        for (index, branch) in own.enumerate() {
            write!(out, "{}", if index == 0 { "" } else { "," })?;
            deeper(|| json_node(tree, &tree.nodes[branch.to], Some(branch), out))?;
        }
        write!(out, "]")?;
    }
    Ok(write!(out, "}}")?)
}

pub(super) fn dot(tree: &Tree, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "digraph game {{\n  ordering=out;")?;
    writeln!(out, "  node [shape=box, style=\"rounded,filled\", fontname=Helvetica];")?;
    writeln!(out, "  edge [fontname=Helvetica, fontsize=10];")?;
    dot_node(tree, tree.root(), &mut 0, out)?;
    Ok(writeln!(out, "}}")?)
}

/// `next` is the number of the next node to be written.
fn dot_node(tree: &Tree, node: &Node, next: &mut usize, out: &mut dyn Write) -> Result<()> {
    let (id, (ground, ink)) = (*next, node.position_type.colors());
    *next += 1;
    let label = escape::dot(&format!("{}\n{}", node.text, marked_type(node)));
    writeln!(out, "  n{id} [label=\"{label}\", fillcolor=\"{ground}\", fontcolor=\"{ink}\"];")?;
    for branch in &node.branches {
        let (color, who) = match tree.is_impartial {
            true => (Color::INK, String::new()),
            false => (Color::of_player(branch.player), format!("{}: ", branch.player)),
        };
        let (star, width) = if tree.wins(branch) { ("★ ", 3) } else { ("", 1) };
        let style = if branch.player == Player::Right { "dashed" } else { "solid" };
        let label = escape::dot(&format!("{star}{who}{}", branch.words));
        writeln!(
            out,
            "  n{id} -> n{next} [label=\"{label}\", color=\"{color}\", penwidth={width}, style={style}];"
        )?;
        deeper(|| dot_node(tree, &tree.nodes[branch.to], next, out))?;
    }
    Ok(())
}
