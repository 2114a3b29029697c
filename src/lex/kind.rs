//! The marks and words that the grammar tells apart.

use crate::program::{LengthUnit, LoadUnit};

/// The class of a token or an atom. `vocabulary.rs` has the spellings of the words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub enum Kind {
    LineEnd,
    /// From `//` to the end of the line.
    Comment,
    /// Text in backticks, which no rule looks into.
    Literal,
    /// A web address or a hashtag.
    Link,

    /// As a token, digits. As an atom, any figure.
    Number,
    Fraction, Spelled(u8), Half,

    // Marks.
    Dash, Ellipsis, Dot, Comma, Colon, Open, Close, OpenNote, CloseNote, OpenBrace, CloseBrace,
    Slash, Pipe, Plus, Star, Caret, Question, Bang, Hash, Percent, Arrow,
    /// Feet, minutes, or a quotation mark.
    Prime,
    /// Inches, seconds, or a quotation mark.
    DoublePrime,
    /// Any other character.
    Symbol,

    // Decoration, which never becomes an atom.
    Emoji, Bullet, Keycap, Tilde, Underscore, Strike, LinkTarget, Control,

    // Units.
    Seconds, Minutes, Hours, Weight(LoadUnit), Length(LengthUnit), Calories, Reps, RepMax, X,
    /// Metres, minutes or men.
    M,
    /// `in`, which may be inches.
    In,

    // Headers.
    Rounds, Times, Sets, Intervals, Rft, ForTime, Amrap, AsMany, AsPossible, Emom, Every, Tabata,
    DeathBy, Cap, Time, Clock, RemainingTime, Load, Alternating, Ladder, Work, Off, Rest, AsNeeded,
    Between, Max, Total, Effort, Heavy,
    /// `not for time`
    Unscored,
    /// A verb that only introduces the work, as in `Complete 3 rounds`.
    Complete,
    /// A verb that introduces a heavy lift, as in `Find a 1-rep max`.
    Find,

    // Labels.
    Then, BuyIn, CashOut, Odd, Even, Part, Men, Women, Rx,
    /// Names a section of a class.
    Section,
    /// Names a workout as a whole, as titles do.
    Occasion,
    /// Names a version of the workout for other athletes.
    Level,

    // Small words.
    A, After, And, As, At, By, Each, For, Of, On, Or, The, To, With,

    // Words that tell one kind of prose from another.
    /// Sets a condition or a rule.
    Condition,
    /// Asks for a pattern to go on.
    Pattern,
    /// Suggests several athletes.
    Team,
    /// Belongs in a sentence, and not in a name.
    Talk,
    /// Begins a coaching cue.
    Cue,
    /// Begins an instruction, which may be a cue or more work.
    Instruction,
    Use, Score, Goal, Scale, Greeting, SignOff, Calendar, Stimulus,
    /// The key of a line that only informs, as in `Coach: Sam`.
    Key,
    /// A gauge of effort, such as `pace` or `RPE`.
    Gauge,

    // Words of names.
    /// `arm`, `leg` or `side`.
    Limb,
    /// `e/s` or `L/R`.
    BothSides,
    /// Says how a movement is done, and is none itself.
    Manner,
    /// An everyday word that is in the vocabulary so as not to be taken for a typo, or because a
    /// keyword of several words begins with it.
    Common,
    /// A word that is not in the vocabulary.
    Other,
}

/// How much it matters if an atom is passed over, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Significance {
    /// Punctuation and small words.
    Filler,
    /// Says how, and never what or how much.
    Manner,
    Word,
    /// Speaks of the workout's rounds or time, with no number.
    Period,
    /// A number with no unit.
    Number,
    /// A time or an amount, or a unit that has lost its number.
    Measure,
    /// A keyword of a header or a rest.
    Format,
    /// Sets a rule, a cap, a level or an order.
    Rule,
    Team,
}

impl Kind {
    pub fn significance(self) -> Significance {
        use Kind::*;
        match self {
            LineEnd | Comment | Link | Dash | Dot | Comma | Colon | Open | Close | OpenNote
            | CloseNote | OpenBrace | CloseBrace | Slash | Star | Question | Bang | Hash
            | Arrow | Prime | DoublePrime | Symbol | Emoji | Bullet | Keycap | Tilde
            | Underscore | Strike | LinkTarget | Control | A | And | As | At | By | For | In
            | Of | On | The | To | With | Complete | Total => Significance::Filler,
            Manner | Heavy | Effort | Gauge | Unscored | Rx => Significance::Manner,
            Literal
            | Pipe
            | Plus
            | Caret
            | Each
            | Or
            | X
            | Half
            | Calories
            | Reps
            | Load
            | Work
            | Off
            | Alternating
            | AsNeeded
            | AsPossible
            | Find
            | Part
            | Section
            | Occasion
            | Talk
            | Cue
            | Instruction
            | Use
            | Score
            | Goal
            | Scale
            | SignOff
            | Calendar
            | Stimulus
            | Key
            | Greeting
            | Limb
            | BothSides
            | Common
            | Other
            | Max
            | Ladder
            | Intervals
            | Weight(LoadUnit::Bodyweight)
            | Length(LengthUnit::Feet) => Significance::Word,
            Rounds | Sets | Times | Time | Odd | Even | Men | Women => Significance::Period,
            Number | Fraction | Spelled(_) => Significance::Number,
            Seconds | Minutes | Hours | Weight(_) | Length(_) | M | Percent | RepMax => {
                Significance::Measure
            }
            Rft | ForTime | Amrap | AsMany | Emom | Tabata | DeathBy | Clock | Rest => {
                Significance::Format
            }
            Ellipsis | Every | Cap | RemainingTime | Between | After | Then | BuyIn | CashOut
            | Level | Condition | Pattern => Significance::Rule,
            Team => Significance::Team,
        }
    }

    /// Whether it is written in letters, or is a sign for a word, such as `&`.
    pub fn is_word(self) -> bool {
        use Kind::*;
        !matches!(
            self,
            LineEnd | Comment | Literal | Link | Number | Fraction | Dash | Ellipsis | Dot | Comma
        ) && !matches!(self, Colon | Slash | Pipe | Plus | Star | Caret | Question | Bang | Hash)
            && !matches!(self, Open | Close | OpenNote | CloseNote | OpenBrace | CloseBrace)
            && !matches!(self, Percent | Prime | DoublePrime | Symbol | Arrow)
            && !self.is_decoration()
    }

    pub fn is_decoration(self) -> bool {
        use Kind::*;
        matches!(self, Emoji | Bullet | Keycap | Tilde | Underscore | Strike | LinkTarget | Control)
    }

    /// Whether it only closes or parts what stands around it.
    pub fn is_punctuation(self) -> bool {
        matches!(self, Self::Comma | Self::Colon | Self::Dash | Self::Dot | Self::Bang)
    }

    pub fn opens_brackets(self) -> bool {
        matches!(self, Self::Open | Self::OpenNote | Self::OpenBrace)
    }

    pub fn is_preposition(self) -> bool {
        use Kind::*;
        matches!(self, As | At | By | Each | For | In | On | To | With)
    }
}
