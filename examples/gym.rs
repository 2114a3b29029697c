//! A gym app's back end: a class day in, and a leaderboard and each athlete's totals out.

use std::error::Error;

use wodloop::{Division, Options, places};

const DAY: &str = "\
Warm-up
400m run

Metcon
21-15-9 for time, 8 min cap
Thrusters 95/65 lb
Pull-ups
Scaled: 65/45 lb";

/// Each athlete's division, and what they typed after the class.
const ENTRIES: [(Division, &str); 12] = [
    (Division::Men, "4:12 Rx"),
    (Division::Women, "5:03"),
    (Division::Women, "3:58 scaled"),
    (Division::Men, "capped 80"),
    (Division::Men, "CAP+4"),
    (Division::Women, "5m03s rx"),
    (Division::Women, "642"),
    (Division::Men, "7:41 (SC)"),
    (Division::Men, "DNF 30"),
    (Division::Women, "capped 2+5, scaled"),
    (Division::Men, "9:15"),
    (Division::Women, "6:30 Rx'd"),
];

fn main() -> Result<(), Box<dyn Error>> {
    let day = wodloop::parse(DAY)?;
    day.warnings.iter().for_each(|warning| println!("Tell the coach: {warning}"));

    let mut results = Vec::new();
    for (athlete, (division, text)) in (1..).zip(ENTRIES) {
        // The warm-up is not scored, so no part needs naming.
        match day.score(text, None, &Options::default().with_division(division)) {
            Ok(typed) => results.push((athlete, typed)),
            Err(error) => println!("Ask athlete {athlete} again about {text:?}: {error}"),
        }
    }

    let scores: Vec<_> = results.iter().map(|(_, typed)| typed.score.clone()).collect();
    let mut board: Vec<_> = places(&scores)?.into_iter().zip(results).collect();
    board.sort_by_key(|(place, _)| *place);
    for (place, (athlete, typed)) in board {
        let level = typed.score.level.as_deref().unwrap_or_default();
        println!("\n{place}. Athlete {athlete}: {} {level}", typed.score);
        typed.totals.iter().for_each(|total| println!("   {total}"));
    }
    Ok(())
}
