//! What can be wrong with a strict script or with any program, and how to mend it.

use alloc::string::ToString as _;

use super::diagnostic::{Explanation, Finding, Severity, findings};
use crate::program::Fault;

findings! {
    Mistake {
        /// A rule of programs that has no row of its own here.
        Invalid(Fault),
    }

    TooLong: Error "too-long" "the text is longer than 1 MiB"
        "give one workout at a time",
    TooDeep: Error "too-deep" "rounds are inside one another more than 32 deep"
        "remove some levels of indentation",
    TooWide: Error "too-wide" "more than 32 movements are joined or offered as a choice"
        "make some of them steps of their own",
    BadVocabulary: Error "bad-vocabulary"
        "the vocabulary cannot be used"
        "give each abbreviation and keyword as one word, and name only keywords and movements that wodloop knows",
    EmptyScript: Error "empty-script" "the workout has no steps"
        "write at least one movement, such as `10 Burpees`",
    EmptyDay: Error "empty-script" "this day has no steps"
        "write at least one movement, or for a rest day only a note, as in `// Rest day`",
    OnlyRestDays: Error "empty-script" "no day of this text has steps"
        "give one of them a movement; in Markdown, put a rest day in the block of another day",
    NoSteps: Error "no-steps" "this line has no movements to go with it"
        "write its movements after it, as in `(3) Pullups, Pushups`, or indented on the lines below",
    ZeroRounds: Error "zero-rounds" "there must be at least one round"
        "write a count of 1 or more, as in `(3)`",
    NumberOutOfRange: Error "number-out-of-range" "this number is above 1,000,000"
        "write a smaller number, or use a larger unit",
    NotWhole: Error "not-whole" "reps and calories are whole numbers"
        "round it, or add a unit, as in `1.5 mi`",
    BadClock: Error "bad-time" "the minutes and seconds of a time go up to 59"
        "write `2:15` for `1:75`, or give only seconds, as in `:135`",
    TimeOutOfRange: Error "time-out-of-range" "a time must be from 1 second to 7 days"
        "write a time such as `:30` or `20:00`",
    AmrapWithoutTime: Error "amrap-without-time" "an AMRAP needs a time"
        "write `20:00 AMRAP` or `AMRAP 20`",

    // What only JSON is refused for. The message of `BadProgram` is replaced by the fault's own.
    #[cfg(feature = "json")]
    NotJson: Error "bad-json" "this is not JSON"
        "mend the brackets, quotes and commas here, or give a script as text",
    #[cfg(feature = "json")]
    BadProgram: Error "bad-program" ""
        "the schema of a program has each field and its bounds; times are in milliseconds",

    // What only the strict grammar refuses.
    NotStrict: Error "unexpected" "this is no part of a header or a step"
        "write a header such as `(3)` or a step such as `10 Burpees`; put `//` before a remark",
    AfterHeader: Error "unexpected" "this is no part of a header"
        "write the rounds, then the clock, then the settings, as in `(5) 2:00 EMOM for load`",
    AfterStep: Error "unexpected" "this is no part of the step before it"
        "give each step a line of its own, and put `//` before a remark",
    KeywordInName: Error "keyword-in-name" "a name cannot hold this keyword"
        "if it is part of the name, put the name in backticks; for a loop write `(3)` or `20:00 AMRAP`, and for max reps `? Dips`",
    DigitInName: Error "digit-in-name" "this number is neither an amount nor in backticks"
        "give it a unit, as in `95lb` or `24in`, or put the whole name in backticks",
    RepsAfterName: Error "reps-after-name" "a number with no unit cannot follow the name"
        "put reps first, as in `10 Dips`, add a unit, as in `400m`, or put the whole name in backticks",
    BareName: Error "bare-name" "outside a loop, a name with no amount is not a step"
        "give it an amount, put it in backticks, or put `//` before it to make it a note",
    Nameless: Error "no-name" "this step names no movement"
        "write the movement beside it, as in `5 Back Squat 70%`",
    Twice: Error "said-twice" "this is already given"
        "keep one of the two",
    Unclosed: Error "unclosed" "this is not closed on its line"
        "add the closing `)`, `]` or backtick",
    BadRounds: Error "bad-rounds" "this is not a count or a scheme"
        "write `(3)`, `(21-15-9)`, or `(3-6-9...)` for reps that rise evenly",
    BadNumber: Error "bad-number" "this is not a number, a range or a pair"
        "write `1000`, `1.5`, `6-10` going upwards, or `95/65` with two different sides; a scheme goes in brackets, as in `(21-15-9)`",
    NeedsTime: Error "bad-time" "a time belongs here"
        "write a time such as `:30` or `20:00`",
    NeedsLoad: Error "bad-load" "a load belongs here"
        "write a number and its unit, as in `95lb` or `43kg`",
    BadRatio: Error "bad-time" "this ratio does not say which side is the rest, or is not of 1 to 9"
        "write `1:2`, or `2:1 work:rest`",
    BadConversion: Error "bad-load" "this does not convert one weight to another unit, or is the 33rd that does"
        "write it as `convert 135lb = 60kg`",
    BadTarget: Error "bad-target" "this is not a load or a target"
        "write `@95`, `@ RPE 8`, `@ tempo 31X1`, `@ 8:00/mi pace` or `@ 200 watts`, or put it in backticks",
    UnclearTime: Error "unclear-time" "this time does not say what it is for"
        "write `cap 9:00`, `9:00 AMRAP` or `(3) 9:00 EMOM`; for rounds of an AMRAP, indent it under `(3)`",
    Indent: Error "indent" "this line is not level with the lines of any loop"
        "indent the lines of a loop alike, and only under a header that has no steps on its own line",
    SomeDashes: Error "dashes" "only some of the groups of these intervals are marked"
        "mark each with `-` for them to take turns, or none for them to share each interval",
    NoRounds: Error "no-rounds" "this is not inside a loop that has rounds"
        "indent it under such a loop, or write `1:00 Rest` where the rest belongs",
    OnlySteps: Error "wrong-body" "these lines do not suit their header"
        "`tiebreak` takes one step, `any order` several with no time, and a Tabata or a work time only movements with no time",
    Misplaced: Error "misplaced" "this line cannot stand here"
        "a title comes first, a level is under its day, a section is not indented, and an interrupt is indented under a loop",
    BadMarker: Error "bad-marker" "this line does not name a day or a level"
        "write `day [Monday]` or `level [Scaled] rank 2`, with a rank from 1",
    SameName: Error "said-twice" "an earlier level has this name"
        "give each its own name",
    TooManyLevels: Error "too-wide" "a workout has at most 12 levels"
        "leave some out, or move them to another text",
    SeveralDays: Error "days" "this text has more than one day of work, and so is not one program"
        "give one day at a time, or read it with `parse_strict`",

    LaterDays: Warning "days" "only the first day of work is read, and this is another"
        "pick a day by its number or its name",
    LevelsInLevel: Warning "lost-level" "this level has levels of its own, and only the default one is read"
        "write each level under a line of its own, as in `level [Scaled] rank 2`",

    // What the checks find in any program.
    Outlasts: Warning "outlasts" "these timed steps take longer than their clock gives them, so some are cut"
        "shorten the steps or lengthen the clock; for steps that take an interval each, mark each with `-`",
    ShortClock: Warning "short-clock" "this AMRAP or cap lasts less than 5 seconds"
        "for twenty minutes write `20:00`, or in JSON 1200000 milliseconds",
    NoWorkBefore: Warning "no-work-before" "this takes its length from work that is not right above it"
        "put it right under that work, or give it a time of its own",
    NeverDue: Warning "never-due" "nothing breaks in on the bell of an interval, so this may never come"
        "write it as a step of those intervals",
    NoGrowth: Warning "no-growth" "a step with its own reps, time or distance does not grow"
        "leave the quantity off, as in `Death by Burpees`",
    NotContinued: Warning "not-continued" "this does not pick up from the AMRAP above it"
        "give both the same steps, with only rests between them",
    EachSide: Warning "each-side" "this time or count is run once, and not once for each side"
        "write a step for each side",
    TooManySteps: Warning "run-limit" "a run is aborted at 1,000,000 steps and rounds together, which this must reach"
        "write fewer rounds, or split the workout up",
    TooManyDays: Warning "run-limit" "a run is aborted after 7 days, and this takes it longer"
        "write fewer rounds or shorter times, or split the workout up",
}

impl Finding for Fault {
    fn explain(self) -> Explanation {
        let help = "split the workout up, or write it more simply";
        (Severity::Error, "invalid", self.to_string().into(), help)
    }
}

impl From<Fault> for Mistake {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Empty => Self::NoSteps,
            Fault::TooDeep => Self::TooDeep,
            Fault::TooWide => Self::TooWide,
            Fault::NoRounds => Self::ZeroRounds,
            Fault::NumberOutOfRange => Self::NumberOutOfRange,
            Fault::TimeOutOfRange => Self::TimeOutOfRange,
            fault => Self::Invalid(fault),
        }
    }
}
