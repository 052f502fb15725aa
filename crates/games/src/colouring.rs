//! What Col, Snort and Node Kayles share: the vertices of a graph are coloured, and each
//! colour bars the neighbours to one player, or to both.

use grundy_core::{Error, Player, Result, Span};
use grundy_draw::{Edge, Graph, Picture, Vertex};
use grundy_search::{Board, BoardMove, Judgement, Ruleset};

use crate::call::{Call, Text};
use crate::graph::{self, Names, PathStep, Set, members, neighbours_of};
use crate::grid::{Drawing, Letters, cell_name, grow, own_first, picture_of_lines, pieces, square};

pub const TAKES: &str = "a graph's paths, a path's length, a grid's rows and columns, or a picture";

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Col,
    Snort,
    /// Both players use Left's colour.
    NodeKayles,
}

#[derive(PartialEq)]
struct Colouring {
    variant: Variant,
    names: Names,
    neighbours: Vec<Set>,
    /// If the vertices are the cells of a grid: its width, and its walls.
    grid: Option<(usize, Set)>,
}

/// For Left and for Right. The search looks only at what may still be coloured.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Colours {
    open: [Set; 2],
    coloured: [Set; 2],
}

/// A vertex that is coloured from the start, and where it says so.
type Given = (usize, Player, Span);

pub(crate) fn build(call: &Call, variant: Variant) -> Result<Board> {
    let mut rules = Colouring { variant, names: Names::default(), neighbours: vec![], grid: None };
    let is_picture = |text: &str| text.chars().all(|c| ".#|XOxo…".contains(c) || c.is_whitespace());
    let given = match (call.text(), call.arguments) {
        (Some(text), _) if !is_picture(text.text) && !text.text.contains('.') => {
            rules.read_paths(text)?
        }
        (None, [length]) => {
            rules.read_grid(&Drawing::filled(1, call.size(length)?, &['.'], call.span)?)?
        }
        _ => rules.read_grid(&Drawing::from_call(call, Letters::STONES.known, &['.'])?)?,
    };
    let all = (0..rules.neighbours.len()).fold(0, |all: Set, vertex| all | 1 << vertex);
    let open = all & !rules.grid.map_or(0, |(_, walls)| walls);
    let mut colours = Colours { open: [open; 2], coloured: [0; 2] };
    for (vertex, player, span) in given {
        let player = rules.colour_of(player);
        if (colours.open[player as usize] | colours.coloured[player as usize]) >> vertex & 1 == 0 {
            let rule = match variant {
                _ if colours.coloured[player.opponent() as usize] >> vertex & 1 == 1 => {
                    "a vertex has only one colour"
                }
                Variant::Col => "in Col, neighbours may not have the same colour",
                Variant::Snort => "in Snort, neighbours may not have different colours",
                Variant::NodeKayles => "in Node Kayles, neighbours may not both be chosen",
            };
            return Err(Error::bad_input(rule).at(span));
        }
        colours = rules.coloured(colours, vertex, player);
    }
    Ok(Board::new(rules, colours))
}

fn owner(colour: &str) -> Option<Player> {
    match colour.trim().to_lowercase().as_str() {
        "x" | "blue" | "left" => Some(Player::Left),
        "o" | "red" | "right" => Some(Player::Right),
        _ => None,
    }
}

impl Colouring {
    fn read_paths(&mut self, text: Text) -> Result<Vec<Given>> {
        let mut given = Vec::new();
        for path in graph::paths(text)? {
            let mut before = None;
            for PathStep { word, span } in path {
                let (name, colour) =
                    word.split_once('=').map_or((word, None), |(a, b)| (a, Some(b)));
                let vertex = self.names.index(PathStep { word: name.trim(), span })?;
                self.neighbours.resize(self.names.0.len(), 0);
                if let Some(colour) = colour {
                    let unknown = || Error::bad_input("a vertex's colour is `X` or `O`").at(span);
                    given.push((vertex, owner(colour).ok_or_else(unknown)?, span));
                }
                match before.replace(vertex) {
                    Some(before) if before == vertex => {
                        return Err(
                            Error::bad_input("a vertex cannot be its own neighbour").at(span)
                        );
                    }
                    Some(before) => self.join(before, vertex),
                    None => {}
                }
            }
        }
        Ok(given)
    }

    fn read_grid(&mut self, drawing: &Drawing) -> Result<Vec<Given>> {
        let (cols, mut walls, mut given) = (drawing.cols.max(1) as usize, 0, Vec::new());
        for (cell, &(letter, span)) in drawing.cells.iter().enumerate() {
            graph::ensure_room(cell + 1, "vertices", span)?;
            self.names.0.push(cell_name((cell / cols) as u32, (cell % cols) as u32));
            self.neighbours.push(0);
            if cell % cols > 0 {
                self.join(cell - 1, cell);
            }
            if cell >= cols {
                self.join(cell - cols, cell);
            }
            walls |= Set::from(letter == '#') << cell;
            given.extend(owner(&letter.to_string()).map(|player| (cell, player, span)));
        }
        self.grid = Some((cols, walls));
        Ok(given)
    }

    fn join(&mut self, one: usize, other: usize) {
        self.neighbours[one] |= 1 << other;
        self.neighbours[other] |= 1 << one;
    }

    fn colour_of(&self, player: Player) -> Player {
        if self.variant == Variant::NodeKayles { Player::Left } else { player }
    }

    /// Who may no longer colour the neighbours of a vertex of `player`'s.
    fn barred_by(&self, player: Player) -> [Player; 2] {
        match self.variant {
            Variant::Col => [player; 2],
            Variant::Snort => [player.opponent(); 2],
            Variant::NodeKayles => Player::BOTH,
        }
    }

    fn coloured(&self, mut colours: Colours, vertex: usize, player: Player) -> Colours {
        colours.coloured[self.colour_of(player) as usize] |= 1 << vertex;
        colours.open = colours.open.map(|open| open & !(1 << vertex));
        for barred in self.barred_by(player) {
            colours.open[barred as usize] &= !self.neighbours[vertex];
        }
        colours
    }

    fn letter(&self, colours: &Colours, vertex: usize) -> char {
        let walls = self.grid.map_or(0, |(_, walls)| walls);
        let kinds = [(colours.coloured[0], 'X'), (colours.coloured[1], 'O'), (walls, '#')];
        kinds.iter().find(|(set, _)| set >> vertex & 1 == 1).map_or('.', |kind| kind.1)
    }

    /// The rows of the picture, if the graph is a grid.
    fn lines(&self, colours: &Colours) -> Option<Vec<String>> {
        let (cols, _) = self.grid?;
        let letters: Vec<char> =
            (0..self.neighbours.len()).map(|at| self.letter(colours, at)).collect();
        Some(letters.chunks(cols).map(String::from_iter).collect())
    }

    /// Paths that take each edge once, and name each vertex's colour once.
    fn paths(&self, colours: &Colours) -> Vec<String> {
        let (mut untaken, mut named, mut paths) = (self.neighbours.clone(), 0, Vec::new());
        for start in 0..untaken.len() {
            while untaken[start] != 0 || named >> start & 1 == 0 {
                let (mut steps, mut at) = (Vec::new(), Some(start));
                while let Some(vertex) = at {
                    let (name, letter) = (&self.names.0[vertex], self.letter(colours, vertex));
                    let is_news = letter != '.' && named >> vertex & 1 == 0;
                    steps.push(if is_news { format!("{name}={letter}") } else { name.clone() });
                    named |= 1u128 << vertex;
                    at = members(untaken[vertex]).next();
                    if let Some(next) = at {
                        untaken[vertex] ^= 1 << next;
                        untaken[next] ^= 1 << vertex;
                    }
                }
                paths.push(steps.join("-"));
            }
        }
        paths
    }
}

impl Ruleset for Colouring {
    type Position = Colours;

    fn options(&self, colours: &Colours, player: Player, out: &mut Vec<Colours>) -> Result<()> {
        out.extend(
            members(colours.open[player as usize]).map(|at| self.coloured(*colours, at, player)),
        );
        Ok(())
    }

    fn moves(&self, colours: &Colours, player: Player) -> Result<Vec<BoardMove<Colours>>> {
        let (colour, _) = own_first(player, "blue", "red");
        let moves = members(colours.open[player as usize]).map(|vertex| BoardMove {
            words: match self.variant {
                Variant::NodeKayles => format!("choose {}", self.names.0[vertex]),
                _ => format!("colour {} {colour}", self.names.0[vertex]),
            },
            cells: vec![vertex],
            to: self.coloured(*colours, vertex, player),
        });
        Ok(moves.collect())
    }

    fn text(&self, colours: &Colours) -> String {
        let name = match self.variant {
            Variant::Col => "col",
            Variant::Snort => "snort",
            Variant::NodeKayles => "node-kayles",
        };
        let inside = match self.lines(colours) {
            Some(lines) => lines.join("|"),
            // A lone vertex called x would read as a picture, but for the comma.
            None if self.neighbours.len() == 1 => self.paths(colours).concat() + ",",
            None => self.paths(colours).join(", "),
        };
        format!("{name}(\"{inside}\")")
    }

    fn picture(&self, colours: &Colours) -> Picture {
        if let Some(lines) = self.lines(colours) {
            return picture_of_lines(&lines);
        }
        let vertices = self.names.0.iter().enumerate().map(|(vertex, name)| Vertex {
            name: name.clone(),
            square: square(self.letter(colours, vertex)),
        });
        let edges = self.neighbours.iter().enumerate().flat_map(|(one, &others)| {
            let later = members(others).filter(move |&other| one < other);
            later.map(move |other| Edge { ends: [one, other], owner: None })
        });
        Picture::Graph(Graph {
            vertices: vertices.collect(),
            edges: edges.collect(),
            ground: None,
            is_directed: false,
        })
    }

    fn is_impartial(&self) -> bool {
        self.variant == Variant::NodeKayles
    }

    /// An edge matters only if a move at one end could bar one at the other.
    fn components(&self, colours: &Colours, out: &mut Vec<Colours>) -> Result<()> {
        let open = colours.open;
        let affected = |vertices: Set| {
            Player::BOTH.into_iter().fold(0, |all, player| {
                let near = neighbours_of(vertices & open[player as usize], &self.neighbours);
                all | near & open[self.barred_by(player)[0] as usize]
            })
        };
        let parts = pieces(open[0] | open[1], |seed, _| grow(seed, affected));
        out.extend(
            parts.map(|part| Colours { open: open.map(|set| set & part), coloured: [0; 2] }),
        );
        Ok(())
    }

    fn negative(&self, &Colours { open, coloured }: &Colours) -> Option<Colours> {
        let coloured = if self.is_impartial() { coloured } else { [coloured[1], coloured[0]] };
        Some(Colours { open: [open[1], open[0]], coloured })
    }

    fn small_size(&self) -> Option<u32> {
        Some(8)
    }

    fn size(&self, colours: &Colours) -> Option<u32> {
        Some((colours.open[0] | colours.open[1]).count_ones())
    }

    fn judge(&self, colours: &Colours, mover: Player) -> Judgement {
        let [left, right] = colours.open.map(|open| open.count_ones() as i32);
        let (own, other) = own_first(mover, left, right);
        let bounds = grundy_search::Bounds::between(-right, left);
        Judgement { bounds, promise: (own - other) * Judgement::MOVE / 2 }
    }

    fn packed_words(&self) -> usize {
        4
    }

    fn pack(&self, colours: &Colours, out: &mut Vec<u64>) {
        colours.open.iter().for_each(|&open| graph::pack(open, out));
    }

    fn unpack(&self, words: &[u64]) -> Option<Colours> {
        Some(Colours { open: [graph::unpack(words), graph::unpack(&words[2..])], coloured: [0; 2] })
    }
}
