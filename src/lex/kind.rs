//! The kinds of token: each punctuation mark and class of word that the grammar tells apart.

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

    // Keywords of headers and steps.
    Rounds, Times, Sets, Intervals, Rft, ForTime, Amrap, Emom, Every, Tabata, Cap, Rest, Between,
    Max, Work, Then, Men, Women,

    // Small words.
    A, After, And, At, Each, For, Of, On, Or, The, To, With, Small,

    /// Names a section of a class.
    Section,
    /// Names a version of the workout for some athletes.
    Level,
    /// Suggests several athletes.
    Team,
    Score, Weekday, Month,
    /// Changes how a workout runs, as `repeat` and `until` do.
    Rule,
    /// Sets a condition, as `if` does.
    Condition,
    /// Belongs in a sentence, and not in a name.
    Talk,
    /// Opens an instruction or a cue.
    Verb,
    /// Names what a workout trains, as `aerobic` does.
    Stimulus,
    /// `arm`, `leg` or `side`.
    Limb,
    Alternating,
    /// Says how a movement is done, and is none itself.
    Manner,
    /// Suggests the name of an exercise that the catalogue lacks, as `hip` does.
    Drill,
    /// Any other word that some phrasing has.
    Term,
    /// An everyday word that is in the vocabulary so as not to be taken for a typo.
    Common,
    /// A word that is not in the vocabulary.
    Other,
}

impl Kind {
    /// Whether it is the keyword of a header, a rest or a rule, which prose has no need of.
    pub fn shapes_a_run(self) -> bool {
        use Kind::*;
        matches!(self, Rft | ForTime | Amrap | Emom | Tabata | Cap | Rest | Rule)
    }

    /// Whether it measures a number before it, and so is stray with none.
    pub fn is_a_unit(self) -> bool {
        use Kind::*;
        matches!(self, Seconds | Minutes | Hours | M | Percent | RepMax)
            || matches!(self, Weight(unit) if unit.is_a_weight())
            || matches!(self, Length(unit) if unit != LengthUnit::Feet)
    }

    /// Whether it may be a word of a movement's name, other than a small one.
    pub fn is_in_a_name(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Other | Common | Term | Drill | Manner | Alternating | Limb | Stimulus | Section
        )
    }

    /// Whether it is an article, a preposition or the like, which no name begins or ends with.
    pub fn is_small(self) -> bool {
        use Kind::*;
        matches!(self, A | And | At | For | In | Of | On | The | To | With | Small)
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
}
