//! Large numbers as people write them. They lie past the small positions of the table's test,
//! so each reading is compared as it is written.

use grundy_english::read_claim;

use crate::games::game;

fn reading(name: &str, condition: &str) -> String {
    match read_claim(&format!("you lose when {condition}"), &game(name)) {
        Ok(reading) => reading.formal,
        Err(error) => format!("{}; {}", error.message(), error.help().unwrap_or_default()),
    }
}

#[test]
fn a_number_reads_as_its_plain_numeral() {
    for (written, plain) in [
        ("1,000", "1000"),
        ("1, 000", "1000"),
        ("1,050", "1050"),
        ("1,000,500", "1000500"),
        ("12,345,006", "12345006"),
        ("a hundred", "100"),
        ("one hundred two", "102"),
        ("1500,000", "1500000"),
        ("1,00,000", "100000"),
        ("3 thousand", "3000"),
        ("one-hundred", "100"),
        ("fifteen hundred", "1500"),
        ("twenty-five thousand", "25000"),
        ("two thousand five hundred sixty-four", "2564"),
        ("one million two hundred thousand", "1200000"),
    ] {
        assert_eq!(reading("pile", &format!("n is {written}")), format!("P if n == {plain}"));
        assert_eq!(
            reading("pile", &format!("n is a multiple of {written}")),
            format!("P if n % {plain} == 0")
        );
    }
}

#[test]
fn the_sentence_tells_one_number_from_several() {
    for (name, written, plain) in [
        ("pile", "n is less than 1,500", "n is less than 1500"),
        ("pile", "n is 1,500, 3,000, 4,500, ...", "n is 1500, 3000, 4500, ..."),
        ("pile", "n is 300,600,900,...", "n is 300, 600, 900, ..."),
        ("pile", "n is 0,300,600", "n is 0, 300, 600"),
        ("pile", "n is 800,900,1000", "n is 800, 900, 1000"),
        ("pile", "n is between one hundred and two hundred", "n is between 100 and 200"),
        ("pile", "n is between one thousand and two thousand", "n is between 1000 and 2000"),
        ("pile", "n is between five hundred and two thousand", "n is between 500 and 2000"),
        (
            "pile",
            "n is divisible by both one hundred and three",
            "n is divisible by both 100 and 3",
        ),
        ("pile", "n is one hundred and two", "n is 102"),
        ("pile", "n is less than two thousand, five hundred and one", "n is less than 2501"),
        ("pile", "gcd(n, 1,050) = 3", "gcd(n, 1050) = 3"),
        ("pile", r"n \equiv 1 \pmod{1,000}", "n is 1 mod 1000"),
        ("two", "the position is (1,500)", "the position is (1, 500)"),
    ] {
        assert!(reading(name, plain).starts_with("P if "), "{plain}");
        assert_eq!(reading(name, written), reading(name, plain));
    }
}

#[test]
fn what_may_be_one_number_or_two_is_asked_about() {
    for (written, one, two) in [
        ("n is 1,500", "n is 1500”", "n is 1 or 500”"),
        ("n is two thousand, five hundred", "n is 2500”", "n is 2000 or 500”"),
        ("n is a multiple of one hundred and two", "of 102”", "of 100 and"),
        ("gcd(n, 1,500) = 3", "1500", "1, 500"),
    ] {
        let said = reading("pile", written);
        assert!(["two ways", one, two].iter().all(|words| said.contains(words)), "{said}");
    }
}
