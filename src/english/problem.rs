//! The warnings of the English reader, each with a way to mend it. Several may share a code.

use crate::lex::figures::Flaw;
use crate::reading::{Mistake, findings};

findings! {
    Problem {
        /// One that the strict parser or the checks on a program can find too.
        Common(Mistake),
    }

    Prose: Warning "not-understood" "this may change the workout, but it is only kept as a note"
        "if it is only a remark, put `//` before it; if it is work, write it as `10 Burpees`",
        LostAmount: Warning "not-understood"
        "this amount is not part of the workout as it is read"
        "write it beside the movement or the header that it is for",
    NoClock: Warning "not-understood"
        "this step is for the remaining time, but no clock says how long that is"
        "put it last under a clock, such as `In 3:00` or `AMRAP 4`",
    UnreadDay: Warning "lost-day"
        "no step of this day can be read, so its lines are only kept as notes"
        "check it by itself, or write `Rest day` under it",
    UnderAdvice: Warning "scope"
        "this stands under advice or is optional, so it is not run"
        "to run it, give it a heading such as `Part B`; to keep it a note, put `//` before it",
    GuessedHeader: Warning "heading"
        "this is read as a title and a header, but may be only a title"
        "write the header on a line of its own, or put `//` before it",
    UnreadHeader: Warning "not-understood" "this is not read as a header, so it is only kept as a note"
        "write the header on a line of its own, as in `3 rounds`, `AMRAP 12` or `Every 2:00 x 5`",
    UnreadCap: Warning "not-understood" "this is not read as a cap, so it is only kept as a note"
        "write it with one time on a line of its own, as in `Time cap: 12:00`",
    UnreadRest: Warning "not-understood" "this is not read as a rest, so it is only kept as a note"
        "write `Rest 2:00`, `Rest as needed` or `Rest 2:00 between rounds`",
    UnreadLoad: Warning "not-understood" "no movement takes this load, so it is only kept as a note"
        "write each load beside its movement, as in `Thrusters 95/65lb`",
    Window: Warning "not-understood" "this time on the clock does not fit the work around it"
        "open each stretch with its times, as in `From 0:00-5:00:`, from 0:00 and in order",
    Stage: Warning "not-understood" "this does not fit the cap above it, which may not extend as meant"
        "write `If finished before 8:00, add 4 minutes:` under work that has a cap of 8:00",
    Interruption: Warning "not-understood" "this is not read as work that breaks in, so it is only a note"
        "under the workout, write `Every 2:00, do 5 burpees` or `Penalty: 5 burpees`",
    BreaksIn: Warning "scope" "this is read as breaking into the work above, but may be its pace or come after it"
        "to keep it so, write `Every 2:00, stop and do`; for intervals, give their length, as in `EMOM 10`",
    AfterInterrupt: Warning "scope" "the repeating work above breaks into this too, but may be only for the work before it"
        "write that line under all the work that it breaks into, or begin a new part here",
    Condition: Warning "not-understood" "this rule is not followed, and is only kept as a note"
        "write the workout as it will be done, or put `//` before the rule",
    ScoreLine: Warning "not-understood" "this does not fit the workout above, which is scored in its usual way"
        "name a movement that it has, or the sum, best, worst or average of its sets; a total stays within one section",
    Pattern: Warning "not-understood" "nothing is repeated or continued, and this is only kept as a note"
        "write the rounds in a header, as in `3 rounds` or `AMRAP 10: 3-6-9...`",
    Misspelt: Warning "misspelt" "this is one typo away from a keyword or a unit, and is not read as one"
        "check its spelling; if it is a name, put a ` on each side of it",
    Level: Warning "level" "it is not clear what this level changes, so some of it may be run for the wrong athlete"
        "write each level in full, under a label such as `Rx:` or `Scaled:`",
    UnreadLevel: Warning "lost-level" "this level cannot be run, and is left out"
        "check it by itself; a workout has at most 12 levels",
    ListLength: Warning "list-length" "this list does not have one amount for each round, so they may not be used as meant"
        "give one amount for each round, or a line for each level, as in `Scaled: 65/45 lb`",
    TimeList: Warning "list-length"
        "this time is run as a step, but may be the rest or the send-off of a later round"
        "write one time for each round with `>` between them, as in `on 1:40>1:35>1:30`",
    LoadOverReps: Warning "guessed-reps"
        "this is read as a load and its reps, but may be the loads of men and women"
        "write `70 x 3` for a set, or `70/35 lb` for two loads",
    LongList: Warning "list-length" "a ladder of more than 50 numbers only gives reps, and only to steps of its own"
        "split the ladder up, or write the amounts beside the movement, as in `9>6>3cal Row`",
    IntervalsOrRounds: Warning "stations" "this count is read as rounds of all the lines, but may be of single intervals"
        "give the total time, as in `EMOM 12`, or write `x 4 sets each`",
    Alternative: Warning "alternative" "a choice is only between single steps, so this is not one, and the rounds after it are run as well"
        "keep only what will be done, or write a choice on one line, as in `Run 400m or Row 500m`",
    PlannedTime: Warning "planned-time" "this time is read as set aside for a section, but may be a step"
        "for a step, put the time first, as in `10:00 Warm-up`",
    NoteAsClause: Warning "bracketed-clause" "in these brackets this is only a note, and has no effect"
        "use parentheses, as in `(12 min cap)`, or put `//` before it",
    IdleHeader: Warning "idle-header" "no steps follow this header, so it is only kept as a note"
        "move it above its steps, or put `//` before it",
    HeadingAsHeader: Warning "heading" "this heading is only kept as a note, but may be part of the workout"
        "write it as a plain line, or put a ` on each side of it to keep it a heading",
    Aside: Warning "aside" "this may change the step, but it is only kept as a note"
        "make it a step of its own, or move it after a `//`",
    Team: Warning "team" "it is not clear how this shares the work, which is run once as written"
        "write `In teams of 2` and `Partners alternate rounds`, or move this after a `//`",
    RoundsEach: Warning "team" "these rounds are run once for the whole team, but may be for each athlete"
        "write how many there are in all, as in `10 rounds`",
    UnknownName: Warning "unknown-name" "this is kept as a note, as it names no movement that wodloop knows"
        "to make it a step, put a ` on each side of its name; to keep it a note, put `//` before it",
    GuessedStep: Warning "guessed-step" "this is run as a step, but may be a heading or a remark"
        "to keep it a step, put a ` on each side of its name; to make it a note, put `//` before it",
    Classic: Warning "guessed-step" "this names a whole workout, but is run as one step"
        "write `3 rounds of Cindy`, or write out its movements; if it is a movement, put a ` on each side of it",
    NoAmount: Warning "no-amount" "this is run as a step, but does not say how much to do"
        "give it reps, a distance or a time; if it is a caption, put `//` before it",
    NoUnit: Warning "no-unit" "this amount does not suit the movement, so its unit may be missing or misread"
        "write the unit in full, as in `400 meters`, `20 cal` or `30 sec`",
    RemainingTime: Warning "remaining-time" "this step ends with a press, but may be meant to last until the time is up"
        "give it a time of its own, as in `2:00 max burpees`",
    NoName: Warning "no-name" "this step names no movement"
        "write the movement beside it, as in `5 Back Squat 70%`",
    StrayNumber: Warning "stray-number" "it is not clear what this number counts, so it is only shown"
        "add a unit, as in `95/65lb`, put a comma between movements, or put a ` on each side of the name",
    GuessedReps: Warning "guessed-reps" "this number is taken as reps, but may be a load"
        "put reps first, as in `10 Thrusters`, or add a unit, as in `95lb`",
    DottedThousands: Warning "dotted-thousands" "this is read as a decimal, but may mean thousands"
        "write `1000m` or `1,000m`",
    ShortLadder: Warning "short-ladder" "this is read as a round for each number, but may mean all those between"
        "write `10-9-8...1` for a ladder, or `(10-1)` for two rounds",
    Slash: Warning "slash" "both sides of this slash are run, one after the other"
        "write `,` for one after the other, or `|` for a choice",
    Bar: Warning "bar" "the sides of these bars are run one after the other, but may be a choice"
        "write `,` for one after the other, or `or` for a choice",
    Property: Warning "property" "this reads as a step, but under an unknown label it is only a note"
        "to run it, remove the label or write `Part A:`; to keep it a note, put `//` before it",
    StepAsLabel: Warning "step-as-label" "over indented lines, this is a label and not a step"
        "move it to an indented line of its own",
    IndentedUnderList: Warning "indented-under-list" "the lines indented below run after these rounds, not in them"
        "put all the steps of a round on indented lines, or remove the indent",
    LongInterval: Warning "long-interval" "this is read as the time for each round, but may be a cap"
        "write `(3) cap 9:00` for a cap, or `(3) 9:00 EMOM` for intervals",
    BareTime: Warning "bare-time" "this is read as a cap on the lines below"
        "write `cap 20:00` for a cap, or `20:00 AMRAP` to repeat them",
    UnevenIntervals: Warning "uneven-intervals" "the total time is not a whole number of intervals, so the last is cut"
        "write the count, as in `(5) 3:00 EMOM`",
    EndlessIntervals: Warning "endless-intervals" "these intervals run after the work above, until one is missed"
        "to break into that work, write `*Every 1:00, do 5 burpees`; for intervals, write `(10) 1:00 EMOM`",
    Slots: Warning "interval-labels" "these labels do not give each interval its work in turn"
        "under an EMOM, write `Odd:` and `Even:`, or `Min 1:`, `Min 2:` and so on",
    Stations: Warning "stations" "each line gets the work time in every round, but they may share it or take turns"
        "to share it write `Every 3:00 x 5` above them, and to take turns write `Min 1:`, `Min 2:`",
    SetsOrReps: Warning "sets-by-reps" "the first number is read as sets, but may be reps or a load"
        "write it out, as in `3 sets of 15`",
    ShortTabata: Warning "scope" "this is read as the number of intervals, but may be of whole Tabatas"
        "write each Tabata on a line of its own, or `(2) Tabata` for two intervals",
    TabataInTurn: Warning "scope"
        "each movement gets a whole Tabata, but they may take turns"
        "to take turns, write `4 rounds of 20 sec on, 10 sec off` above them",
    WholeEmoms: Warning "long-interval"
        "this time is read as one interval, but may be a whole EMOM of one-minute intervals"
        "write `Every 4:00 x 3`, or `3 rounds` above an indented `EMOM 4`",
    OnceOnly: Warning "scope" "this is run in every round, but may be meant once"
        "put `Then` before it to run it once, or a ` on each side of its name to keep it so",
    Multiplier: Warning "guessed-reps" "this is read as reps, but may multiply those of the ladder"
        "for fixed reps put them first, as in `2 Rope Climbs`; a ladder cannot be multiplied",
    LoneTime: Warning "lone-time" "this time is run as a step of its own, but may be a cap or a result"
        "write `cap 15:00` for a cap, name the movement for a step, or put `//` before it",
    RestAfterSets: Warning "scope" "this rest comes once, after all the sets above"
        "write `between sets` after it to rest after each, or `Then` before it to keep it so",
    RestBetweenReps: Warning "scope" "this rest is not taken between the reps of one set"
        "write each rep as a set, as in `3 x 1`, or put `//` before the rest",
    RestForLastSets: Warning "scope" "this rest is only for the sets right above, but may be for those before them too"
        "write it under each group of sets that it is for",
    Scope: Warning "scope" "it is not clear which part of the workout this line belongs to"
        "indent the lines that belong to each part",
    Summary: Warning "summary" "this is run, but may only sum up the lines below"
        "if it does, remove it or put `//` before it",
    Numbering: Warning "scope" "this is read as a count of rounds, but may only number its line"
        "number lines as `1.` and `2.`, or write `2 rounds`",
    SaidTwice: Warning "summary" "this is run again, but may only repeat the lines above"
        "put `Then` before it to run it twice, or else remove it",
    Superset: Warning "scope" "these sets are run one after the other, but may take turns with the next"
        "write `3 sets:` above the movements that take turns",
    StackedLadders: Warning "scope" "this ladder is run after the one above, but they may take turns"
        "put `Then` between them, or write out each round",
    ClockForEachRound: Warning "scope" "this time is read as a cap on all rounds, but may be for each"
        "write `Every 2:00 x 5` for a clock for each round, or `cap 2:00` for a cap",
    RestInEachRound: Warning "scope" "this rest comes in every round, but may be meant once"
        "write `Then` after it to rest once, or `after each round` to keep it",
    UnusedReps: Warning "unused-reps" "no step takes this amount, since each has its own"
        "leave the amount off the steps that should take it",
    Clash: Warning "clash" "this conflicts with the rest of the workout, and is only kept as a note"
        "give each count or clock a line of its own, and indent its steps",
    NoRoundsToRest: Warning "no-rounds" "there are no rounds above to rest between"
        "put it under the rounds that it is for, or write `1:00 Rest` where the rest belongs",
    UnboundLoad: Warning "unbound-load" "it is not clear which movement takes this load, so it is only a note"
        "write it beside the movement, as in `Thrusters 95/65lb`",
    UnloadedLift: Warning "unloaded-lift" "some lifts do not take this load, as they do not name its equipment"
        "write the equipment in each name, as in `DB thrusters`, or the load beside each",
    OneDivision: Warning "one-division" "this is given for one division only, but is used for both"
        "give both, as in `Men: 95 lb` and `Women: 65 lb`",
    TimeOrPace: Warning "time-or-pace" "this time ends the step, but may be a pace or a result"
        "write `400m Run @ 1:30` for a target, or `(1) cap 1:30 400m Run` for a limit",
    Vest: Warning "vest" "this load is given to the one movement, but a vest may be worn for all"
        "write the load beside each movement that it is for, or move it after a `//`",
    LongLine: Error "too-long" "this line has more than 2,000 words, numbers and marks"
        "put each step on a line of its own",
    ControlCharacter: Warning "control-character" "this control character is read as a space"
        "remove it, and check that the file is plain text in UTF-8",
}

impl From<Mistake> for Problem {
    fn from(mistake: Mistake) -> Self {
        Self::Common(mistake)
    }
}

impl From<Flaw> for Problem {
    fn from(flaw: Flaw) -> Self {
        match flaw {
            Flaw::BadClock => Mistake::BadClock.into(),
            Flaw::DottedThousands => Self::DottedThousands,
            Flaw::NumberOutOfRange => Mistake::NumberOutOfRange.into(),
        }
    }
}
