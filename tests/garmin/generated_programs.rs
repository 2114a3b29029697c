//! Prints seeded programs as JSON, one on each line.

use proptest::strategy::{Strategy as _, ValueTree as _};
use proptest::test_runner::TestRunner;
use wodloop::program::{Loop, Repeat, Statement};
use wodloop::strategies::{Shape, program_of};
use wodloop::{Program, Timer};

fn main() {
    let count: usize = std::env::args().nth(1).and_then(|it| it.parse().ok()).expect("a count");
    let shapes = [Shape::default(), Shape::default().with_realistic_names()];
    let (strategies, mut runner) = (shapes.map(|it| program_of(&it)), TestRunner::deterministic());
    for number in 0..count {
        let program = strategies[number % 2].new_tree(&mut runner).unwrap().current();
        let program = if number % 3 == 0 { program } else { within_fit(&program) };
        println!("{}", serde_json::to_string(&program).unwrap());
    }
}

/// Most programs have something that changes their steps on a watch, and could not be compared.
fn within_fit(program: &Program) -> Program {
    let mut workout = program.to_workout();
    workout.statements.iter_mut().for_each(simplify);
    Program::new(workout).unwrap()
}

fn simplify(statement: &mut Statement) {
    let is_fixed = |timer: &Timer| !matches!(timer, Timer::Proportional(_));
    match statement {
        Statement::Rest(rest) if !is_fixed(&rest.timer) => rest.timer = Timer::CountUp(None),
        Statement::Loop(Loop { repeat, body, cap, later_caps, interrupt, continues, .. }) => {
            (*cap, *later_caps, *interrupt, *continues) = (None, None, None, false);
            match repeat {
                Repeat::Endless => *repeat = Repeat::Rounds(4),
                Repeat::Intervals { count, .. } => *count = count.or(Some(7)),
                _ => {}
            }
            body.iter_mut().for_each(simplify);
        }
        _ => {}
    }
}
