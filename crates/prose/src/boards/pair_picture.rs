//! A pairing on one small board.

use grundy_document::{Block, Document};
use grundy_draw::{Color, Font, Scene, Style};
use grundy_expr::{Env, Expr};
use grundy_kernel::boards::BoardModel;

const SIDE: f64 = 30.0;
const LENGTHS: [usize; 12] = [5, 4, 6, 3, 7, 8, 9, 10, 12, 2, 1, 16];
const PARAMETERS: [u32; 5] = [2, 3, 1, 4, 5];
const NAMES: &str = "abcdefghijklmnopqrstuvwxyz";

/// Cells are counted row by row.
pub(super) struct Shown {
    pub shape: (usize, usize),
    pub partners: Vec<Option<usize>>,
    pub token: Option<(usize, char)>,
}

/// Small boards of these sizes, with sides of at least `least` if there are any.
pub(super) fn examples(
    sizes: &Expr,
    least: (usize, usize),
    model: &BoardModel,
) -> impl Iterator<Item = ((usize, usize), Env)> {
    let is_word = model.is_word();
    let lengths = LENGTHS.iter().flat_map(|&rows| LENGTHS.map(|cols| (rows, cols)));
    let mut shapes: Vec<_> =
        lengths.map(|(rows, cols)| if is_word { (1, rows + 4) } else { (rows, cols) }).collect();
    shapes.sort_by_key(|&(rows, cols)| {
        (rows < least.0 && !is_word || cols < least.1, rows.min(cols) < 3, rows.max(cols) > 8)
    });
    let within = model.domain().clone().and(sizes.clone());
    let all = shapes.into_iter().flat_map(|shape| PARAMETERS.map(|value| (shape, value)));
    all.filter_map(move |((rows, cols), value)| {
        let mut env = Env::new();
        model.names().iter().for_each(|name| env.set(name, value));
        let env = env.with("rows", rows as u32).with("cols", cols as u32);
        (within.holds(&env) == Ok(true)).then_some(((rows, cols), env))
    })
}

impl Shown {
    pub fn add_to(&self, document: &mut Document, sizes: &Env, model: &BoardModel) {
        let (rows, cols) = self.shape;
        let settings = model
            .played()
            .unset()
            .filter_map(|it| Some(format!(" with ${} = {}$", it.name, sizes.get(&it.name)?)));
        let is_word = model.is_word();
        let size = if is_word { format!("${cols}$ cells") } else { format!("${rows} × {cols}$") };
        let caption = format!("These are the pairs on {size}{}:", settings.collect::<String>());
        let scene = self.scene(&Document::default().paragraph(&caption).to_plain());
        let lines = self.joined().unwrap_or_else(|| self.lettered());
        document.paragraph(caption).add(Block::Sketch { scene, lines });
    }

    fn pairs(&self) -> impl Iterator<Item = [usize; 2]> {
        let all = self.partners.iter().enumerate();
        all.filter_map(|(cell, partner)| Some([cell, partner.filter(|&it| it > cell)?]))
    }

    fn token_at(&self, cell: usize) -> Option<char> {
        self.token.filter(|token| token.0 == cell).map(|token| token.1)
    }

    /// With a stroke for each pair, if all are neighbours and no strokes cross.
    fn joined(&self) -> Option<Vec<String>> {
        let (rows, cols) = self.shape;
        let mut canvas = vec![vec![' '; 4 * cols]; 2 * rows - 1];
        for (cell, partner) in self.partners.iter().enumerate() {
            let plain = if partner.is_some() { 'o' } else { '.' };
            canvas[cell / cols * 2][cell % cols * 4] = self.token_at(cell).unwrap_or(plain);
        }
        for [one, other] in self.pairs() {
            let (row, middle) = (one / cols + other / cols, 2 * (one % cols + other % cols));
            let stroke =
                match (other / cols - one / cols, (other % cols) as i64 - (one % cols) as i64) {
                    (0, 1) => '-',
                    (1, 0) => '|',
                    (1, 1) => '\\',
                    (1, -1) => '/',
                    _ => return None,
                };
            let half = usize::from(stroke == '-');
            (canvas[row][middle] == ' ').then_some(())?;
            canvas[row][middle - half..=middle + half].fill(stroke);
        }
        Some(
            canvas
                .iter()
                .map(|line| line.iter().collect::<String>().trim_end().to_owned())
                .collect(),
        )
    }

    /// With a name for each pair, on both of its cells.
    fn lettered(&self) -> Vec<String> {
        let mut names = vec![".".to_owned(); self.partners.len()];
        for (at, pair) in self.pairs().enumerate() {
            let name = NAMES
                .get(at..=at)
                .map_or_else(|| (at - NAMES.len() + 1).to_string(), str::to_owned);
            pair.iter().for_each(|&cell| names[cell].clone_from(&name));
        }
        if let Some((cell, letter)) = self.token {
            names[cell] = format!("{letter}{}", names[cell].replace('.', ""));
        }
        let line = |row: &[String]| row.iter().map(|name| format!("{name:>3}")).collect();
        names.chunks(self.shape.1).map(line).collect()
    }

    fn scene(&self, title: &str) -> Scene {
        let (mut scene, cols) = (Scene::new(title), self.shape.1);
        let centre = |cell: usize| ((cell % cols) as f64 * SIDE, (cell / cols) as f64 * SIDE);
        for cell in 0..self.partners.len() {
            let ground =
                if (cell / cols + cell % cols) % 2 == 0 { Color::PAPER } else { Color::SHADE };
            let corner = (centre(cell).0 - SIDE / 2.0, centre(cell).1 - SIDE / 2.0);
            scene.rect(corner, (SIDE, SIDE), Style::filled(ground).outlined(Color::MUTED, 1.0));
        }
        for pair in self.pairs() {
            scene.line(&pair.map(centre), Style::line(Color::BLUE, 3.0));
            pair.iter()
                .for_each(|&cell| scene.circle(centre(cell), 4.5, Style::filled(Color::BLUE)));
        }
        if let Some((cell, letter)) = self.token {
            scene.circle(centre(cell), 11.0, Style::filled(Color::GOLD).outlined(Color::INK, 1.2));
            scene.text(centre(cell), letter, Font::new(14.0).bold());
        }
        scene
    }
}
