//! The quick ways with sets of cells, against the plain ones.

use grundy_core::Player;

use super::{Bits, GridGame, Layout, Symmetry, grow};
use crate::cram::Cram;
use crate::domineering::Domineering;

/// Random connected sets, on each kind of layout.
fn each_piece<B: Bits>(layouts: &[(u32, u32)], mut check: impl FnMut(&Layout<B>, B)) {
    let mut random = fastrand::Rng::with_seed(3);
    for &(height, stride) in layouts {
        let layout = Layout::<B>::new(height, stride);
        for round in 0..300 {
            let cells = (0..height * stride).filter(|_| random.u32(..10) < 5 + round % 5);
            let cells = cells.fold(B::NONE, |set, cell| set | B::only(cell));
            for piece in layout.pieces(cells) {
                assert!(piece == grow(piece.first_only(), |it| layout.beside(it) & cells));
                check(&layout, piece);
            }
        }
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items
}

fn check_moves<G: GridGame<1>, B: Bits>(layout: &Layout<B>, piece: B) {
    for player in Player::BOTH {
        let (mut plain, mut ordered) = (Vec::new(), Vec::new());
        let moved = G::moves(layout, &[piece], player, &mut |_, to| {
            plain.push(to);
            Ok(())
        });
        assert!(moved.is_ok() && G::ordered_options(layout, &[piece], player, &mut ordered));
        for option in &plain {
            let (mut all, mut left) = (Vec::new(), Vec::new());
            G::components(layout, option, &mut all);
            G::components_after(layout, &[piece], option, &mut left);
            assert!(sorted(all) == sorted(left));
        }
        assert!(sorted(plain) == sorted(ordered));
    }
}

fn check<B: Bits>(layout: &Layout<B>, piece: B) {
    check_moves::<Domineering, B>(layout, piece);
    check_moves::<Cram, B>(layout, piece);
    for symmetry in [Symmetry::Mirrors, Symmetry::Square] {
        let mut planes = [piece];
        layout.turn_to_least(&mut planes, symmetry);
        assert!(layout.least_image([piece], symmetry) == planes);
    }
}

#[test]
fn options_pieces_and_images_are_the_same_by_either_way() {
    each_piece::<u64>(&[(8, 8), (4, 9), (9, 4), (1, 64), (64, 1), (2, 32), (3, 10)], check);
    each_piece::<u128>(&[(11, 11), (2, 64), (1, 128), (14, 6)], check);
}
