//! Decides whether a line is work, a heading or a note, by one table that weighs each clue (sign).

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// A step or a header.
    Work,
    /// A title, the name of a section, or the lift of the sets below.
    Heading,
    Note,
}

/// A role that wins by less than this is in doubt.
const SAFE_MARGIN: i8 = 3;

macro_rules! evidence {
    ($($(#[$doc:meta])* $sign:ident: $work:literal $heading:literal $note:literal;)*) => {
        #[derive(Clone, Copy)]
        pub enum Sign { $($(#[$doc])* $sign,)* }
        const WEIGHTS: &[[i8; 3]] = &[$([$work, $heading, $note]),*];
    };
}

// What each sign adds to the case for work, for a heading and for a note.
evidence! {
    /// Every line has this, so that one with no other sign is a note.
    Always:         0   0   2;

    /// It says how much to do, or has a phrasing of a header or a rest.
    Amount:         8   0   0;
    /// It has a load, a height or a target.
    Load:           5   0   0;
    /// It has no other words.
    Unnamed:        3   0   0;
    /// Its name is in backticks.
    Quoted:        20   0   0;
    /// Its name is a movement, or has a word of one.
    Movement:       3   2   0;
    MovementWord:   1   1   0;
    /// It has `we`, `should` or the like, and not only in a remark on a step.
    Talk:          -6  -3   4;
    /// It opens with a verb such as `keep`.
    Order:         -3  -1   4;
    /// It opens with `if` or the like.
    Conditional:   -9   0   4;
    /// All of it is in brackets, and it names no movement.
    InBrackets:    -9   0   4;
    /// It has a keyword among other words, and no number or movement.
    Chat:          -8   0   3;
    /// Its name has an article, or opens with a preposition.
    Article:       -3   0   3;
    /// Unknown words come before its amount.
    Preface:       -2   0   2;
    /// It has more words than a step does.
    Long:          -6  -3   4;
    /// It opens with words that name no movement, and is not written as sets.
    Unknown:       -3   1   1;
    /// It opens with unknown words and a colon, and no amount comes next.
    Property:      -4   0   4;
    /// It has a date, or the number of a week or a day.
    Dated:        -12   5   0;
    /// Its only amount is an odd time, as a finisher's is.
    Result:        -9   0   3;
    Exclaims:      -3   0   3;
    /// It names what is trained: `aerobic power`.
    Stimulus:      -4   0   4;
    /// It has a word such as `day`, `workout` or `burner`.
    TitleWord:     -6   4   0;
    /// Its only amount is a number after its name: `Push 1`, `Open 19.4`.
    Numbered:      -8   2   0;
    /// An unknown name lasts for minutes.
    LongUnknown:   -4   0   3;
    EndsInColon:    0   5   0;
    InQuotes:      -3   6   0;
    /// `#` opens it.
    Hashed:         0   8   0;
    Bold:           0   3   0;

    /// No work stands above it in its section.
    First:          0   2   0;
    /// The header above gives it reps or a time.
    GivenWork:      5   0   0;
    /// It stands in a warm-up or a list of stretches.
    AmongDrills:    5   0   0;
    /// It is indented under a header.
    Indented:       7   0   0;
    /// It is an item of a list, or one of several bare names.
    Listed:         4   0   0;
    /// It has an amount, and is an item of a list or stands right beside a step.
    BesideSteps:    3   0   0;
    /// It opens the text with an unknown name, and stands apart from the work.
    Opening:       -5   6   0;
    /// It is the bare name of a step that is written in full nearby.
    Echo:          -7   2   0;
    /// It is a header and bare names, which the lines below spell out.
    Summary:      -20   6   0;
    /// It follows a step or a header in a loop.
    InLoop:         1   0   0;
    /// Sets that name no movement follow it.
    AboveSets:      0  12   0;
    AboveHeader:    0   3   0;
    /// A lift and some minutes open a paragraph: `DEADLIFT 15MIN`.
    TimedLift:      0  12   0;
    AfterProse:    -2   0   3;
}

/// A set of signs.
#[derive(Clone, Copy, Default)]
pub struct Evidence(u64);

impl Evidence {
    pub fn add(&mut self, sign: Sign) {
        self.0 |= 1 << sign as u8;
    }

    pub fn add_all(&mut self, signs: &[(Sign, bool)]) {
        signs.iter().filter(|it| it.1).for_each(|it| self.add(it.0));
    }

    pub fn has(self, sign: Sign) -> bool {
        self.0 & 1 << sign as u8 != 0
    }

    pub fn has_any(self, signs: &[Sign]) -> bool {
        signs.iter().any(|&it| self.has(it))
    }

    /// Whether it says how much to do, as the number of `Open 19.4` does not.
    pub fn has_amount(self) -> bool {
        self.has(Sign::Amount) && !self.has(Sign::Numbered)
    }

    /// Whether it has a word of a movement.
    pub fn is_known(self) -> bool {
        self.has_any(&[Sign::Movement, Sign::MovementWord])
    }

    /// The role with the best case, and whether a runner-up that would run differently is close.
    pub fn verdict(self) -> (Role, bool) {
        let (mut signs, mut sums) = (self.0 | 1 << Sign::Always as u8, [0; 3]);
        while signs != 0 {
            let weights = WEIGHTS[signs.trailing_zeros() as usize];
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight);
            signs &= signs - 1;
        }
        let [work, heading, note] = sums;
        let role = match heading.max(note) {
            other if work > other => Role::Work,
            _ if heading > note => Role::Heading,
            _ => Role::Note,
        };
        (role, (work - heading.max(note)).abs() < SAFE_MARGIN)
    }

    /// Whether it is prose wherever it stands.
    pub fn is_prose(self) -> bool {
        use Sign::{Chat, Conditional, InBrackets, Long, Order, Result, Stimulus, Talk};
        self.has_any(&[Talk, Order, Chat, Conditional, InBrackets, Long, Stimulus, Result])
            && self.verdict().0 == Role::Note
    }
}
