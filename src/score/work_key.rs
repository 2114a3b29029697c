//! Whether two scores, or two programs, are of the same work, however each was written.

use alloc::format;
use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;

use super::fingerprint::Fingerprint;
use crate::program::{Division, Program};
use crate::resolved::{Options, Resolved};
use crate::runtime::Runtime;

impl Program {
    /// A key for each of the [scores of a run](crate::Runtime::scores). Scores with equal keys are
    /// for the same work, so the best of them is a personal record.
    ///
    /// It is [`has_same_work`](Self::has_same_work) for one part and one athlete. A note on a
    /// movement, such as `banded`, makes a difference too. Do not store a key, as a later release
    /// may spell it in another way.
    ///
    /// ```
    /// use wodloop::{Division, Options};
    ///
    /// let day = wodloop::parse("Strength\nDeadlift 5x3\n\nMetcon\n30 snatches 135/95 lb for time")?;
    /// let alone = wodloop::parse("For time\n30 Snatch (43 kg)")?;
    /// let options = Options::default().with_division(Division::Women);
    /// assert_eq!(day.program.work_keys(&options)[1], alone.program.work_keys(&options)[0]);
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn work_keys(&self, options: &Options) -> Vec<String> {
        self.resolve(options).work_keys()
    }

    /// Whether `other` prescribes the same work to each division, and scores it the same way.
    ///
    /// A scheme is the same as its lines, and 95 lb as 43 kg. Titles, notes, labels and the name of
    /// the level make no difference, and nor does a cap on work for time.
    ///
    /// ```
    /// let fran = wodloop::parse("(21-15-9) Thrusters 95lb, Pullups")?.program;
    /// let again = wodloop::parse("Fran\n21-15-9 for time\nthruster (43 kg)\npull-ups")?.program;
    /// assert!(fran.has_same_work(&again));
    /// # Ok::<(), wodloop::ParseError>(())
    /// ```
    pub fn has_same_work(&self, other: &Self) -> bool {
        let choices = self.choices().into_iter().chain(other.choices());
        let (count, widest) =
            choices.fold((0, 1), |(count, widest), it| (count + 1, widest.max(it.len())));
        let is_the_same_for = |division, option| {
            let options =
                Options::default().with_division(division).with_choices(vec![option; count]);
            Fingerprint::of_all(&self.resolve(&options))
                == Fingerprint::of_all(&other.resolve(&options))
        };
        (0..widest as u32)
            .all(|it| is_the_same_for(Division::Men, it) && is_the_same_for(Division::Women, it))
    }
}

impl Runtime {
    /// The [key](Program::work_keys) of each of its scores. A restored run has the parts that it was
    /// saved with, which may not be those that its program would have today.
    pub fn work_keys(&self) -> Vec<String> {
        self.written.work_keys()
    }
}

impl Resolved {
    fn work_keys(&self) -> Vec<String> {
        Fingerprint::of_scores(self).into_iter().map(|it| format!("{it:032x}")).collect()
    }
}
