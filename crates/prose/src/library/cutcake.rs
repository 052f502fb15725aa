//! Cut-Cake's theorem and its proof, in the names of the user's rules.

use grundy_rules::Rules;

use crate::moves::is_plain_range;
use crate::report::Report;

/// `left_cuts` is the place in the position of the number that Left splits.
pub(crate) fn write(report: &mut Report, rules: &Rules, left_cuts: usize) {
    let (c, r) = (&rules.position[left_cuts], &rules.position[1 - left_cuts]);
    report.statement.paragraph(format!(
        "More exactly, let $s$ be the largest power of 2 that is at most $min({r}, {c})$. The \
         position's value is the integer $⌊{c}/s⌋ − ⌊{r}/s⌋$: Left has that many moves to spare, \
         or Right has if it is negative."
    ));
    report.strategy.paragraph(format!(
        "Add up the values of all the pieces. If the total is positive, Left picks a piece of \
         positive value, and cuts $s$ off its ${c}$. If it is negative, Right picks a piece of \
         negative value, and cuts $s$ off its ${r}$. Such a cut spends exactly one spare move, and \
         every other cut spends at least one. At a total of 0, whoever moves loses."
    ));
    let is_plain = rules.moves.len() == 2 && rules.moves.iter().all(is_plain_range);
    let gap = match is_plain {
        true => String::new(),
        false => report.rests_on.decided("the rules allow just the cuts of Cut-Cake"),
    };
    report
        .proof
        .paragraph(format!(
            "These rules are those of Cut-Cake: Left splits \
             ${c}$ into two positive numbers, Right splits ${r}$, and both pieces stay. {gap} Write $c$ \
             for ${c}$, $r$ for ${r}$, $v(r, c)$ for the formula, and $p(x)$ for the largest power \
             of 2 that is at most $x$."
        ))
        .step(
            "Play ends.",
            "Each piece has a smaller $r + c$ than the cake it came from, so we argue by induction \
             on $r + c$. Exchanging $r$ with $c$ exchanges the players and negates $v$, so we may \
             suppose that $c ≥ r$. Then $s = p(r)$, and $v = ⌊c/s⌋ − 1$, which is at least 0.",
        )
        .step("Base case.", "Nobody can cut a $1 × 1$ cake, so its value is 0, and $v(1, 1) = 0$.")
        .step(
            "Every cut of Left's leaves at most $v − 1$.",
            "A piece of width $a$ is worth at most $⌊a/s⌋ − 1$: exactly that if $a ≥ s$, and \
             a negative integer if $a < s$. So a cut $c = a + b$ leaves at most \
             $⌊a/s⌋ + ⌊b/s⌋ − 2 ≤ ⌊c/s⌋ − 2 = v − 1$.",
        )
        .step(
            "If $v > 0$, Left can leave exactly $v − 1$.",
            "Then $c ≥ 2s$. Cutting off $s$ leaves pieces worth 0 and $v − 1$.",
        )
        .step(
            "Every cut of Right's leaves at least $v + 1$.",
            "Let $r = a + b$ with $a ≤ b$. As $r < 2s$, we have $a < s$, and so $p(a) ≤ s/2$. That \
             piece is worth $⌊c/p(a)⌋ − 1 ≥ 2⌊c/s⌋ − 1 = 2v + 1$. The other is worth \
             $⌊c/p(b)⌋ − 1 ≥ v ≥ 0$. Together they are worth at least $v + 1$.",
        )
        .step(
            "The value.",
            "By the simplicity rule, the cake's value is the simplest number above all that Left \
             can leave and below all that Right can. If $v = 0$, that is 0. If $v > 0$, it is the \
             least integer above $v − 1$, which is $v$.",
        )
        .step(
            "The type.",
            "Left wins a positive integer whoever starts, Right a negative one, and 0 is a \
             P-position. With $c ≥ r$, the value is 0 exactly when $c < 2s$, that is, when \
             $p(c) = p(r)$: when $r$ and $c$ have equally many binary digits. ∎",
        )
        .step(
            "What was checked.",
            "The program checked the rules, and that the claims follow from the formula. The \
             formula's proof above is cited (Berlekamp, Conway and Guy).",
        )
        .tip("`--lean` writes it out for Lean to check.");
}
