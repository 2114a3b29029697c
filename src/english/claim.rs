//! What became of each atom. The audit warns of all that has not earned its silence.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::problem::Problem;
use crate::lex::span::{Span, Spanned};
use crate::sort;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Claim {
    /// Nobody has used it. That is how every atom starts.
    #[default]
    None,
    /// Its value is in the program, or it shaped the program as a keyword.
    Field,
    /// It is in the name of a movement.
    Name,
    /// The writer marked it as a note.
    Note,
    /// It is kept as a note, as prose of a kind that leaves the workout as it is.
    Harmless(Harmless),
    /// It is kept as a note, and this is what is wrong with that.
    Doubt(Problem),
}

/// The kinds of prose that need no warning. The audit says what each of them may contain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Harmless {
    /// A line above a workout: `Open 19.4`.
    Title,
    /// A line that opens with `#`.
    Heading,
    /// The name of a section, a part or a group, with any time set aside for it.
    Label,
    /// `Monday 12/25`
    Date,
    /// `Hey team!`
    Greeting,
    /// `Post time to comments.`
    SignOff,
    /// `Goal: 6 rounds`
    Goal,
    /// `Score is total reps.`
    Score,
    /// `Scale to ring rows.`
    Scaling,
    /// `Aerobic power`
    Stimulus,
    /// `Keep your chest up.`
    Cue,
    /// `Start light and add weight each set.`
    Effort,
    /// `Coach: Sam`, `Week: 3`
    Detail,
    /// Words beside a movement or a rest: `(easy)`, `with a plate`.
    Aside,
    /// Words beside a header that only say how: `for quality`, `unbroken`.
    Manner,
    /// That the work is shared, or what a partner does meanwhile: `In teams of 2`.
    Team,
    /// What is for another level than the one that is being read.
    OtherLevel,
    /// `@ 5k pace`, `RPE 8`
    Target,
    /// What has been checked to say nothing new: `(10 each leg)`, `(15 kg)`, `including rest`.
    Restatement,
}

/// Text to keep as a note, and the claim that keeping it earns.
#[derive(Clone, Debug)]
pub struct Remark {
    pub span: Span,
    pub text: String,
    pub claim: Claim,
}

impl Remark {
    /// A claim with no note to show for it.
    pub fn unshown(span: Span, claim: Claim) -> Self {
        Self { span, text: String::new(), claim }
    }

    /// Puts `remarks` in the order written.
    pub fn sort(remarks: &mut [Self]) {
        sort::by_key(remarks, |remark| remark.span);
    }
}

/// The claim on each atom of a page, and the problems with what did reach the program.
pub struct Claims {
    pub by_atom: Vec<Claim>,
    pub problems: Vec<Spanned<Problem>>,
}

impl Claims {
    pub fn new(atoms: usize) -> Self {
        Self { by_atom: vec![Claim::None; atoms], problems: Vec::new() }
    }

    /// A later claim replaces an earlier one, but `Claim::None` replaces nothing.
    pub fn claim(&mut self, span: Span, claim: Claim) {
        if claim != Claim::None {
            self.by_atom[span.range()].fill(claim);
        }
    }

    /// The value of `field`, for the caller to put into the program.
    pub fn take<T>(&mut self, field: Spanned<T>) -> T {
        self.claim(field.span, Claim::Field);
        field.value
    }

    pub fn report(&mut self, span: Span, problem: Problem) {
        self.problems.push(span.holding(problem));
    }
}
