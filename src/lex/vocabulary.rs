//! Every word that the grammar knows. The names of movements are in the catalogue.

use crate::lex::kind::Kind::{self, *};
use crate::program::LengthUnit::{Centimeters, Feet, Inches, Kilometers, Meters, Miles, Yards};
use crate::program::LoadUnit::{Bodyweight, Kilograms, Pood, Pounds};

/// The most tokens that one keyword has.
pub const LONGEST_KEYWORD: usize = 5;

macro_rules! spellings {
    ($($($spelling:literal)|+ => $kind:expr,)*) => { &[$($(($spelling, $kind),)+)*] };
}

/// In lower case, with no apostrophes, and with a space for a hyphen.
///
/// A keyword of several tokens is found only if its first is here too.
pub static WORDS: &[(&str, Kind)] = spellings! {
    "one" => Spelled(1), "two" => Spelled(2), "three" => Spelled(3), "four" => Spelled(4),
    "five" => Spelled(5), "six" => Spelled(6), "seven" => Spelled(7), "eight" => Spelled(8),
    "nine" => Spelled(9), "ten" => Spelled(10), "eleven" => Spelled(11),
    "twelve" | "dozen" => Spelled(12), "thirteen" => Spelled(13), "fourteen" => Spelled(14),
    "fifteen" => Spelled(15), "sixteen" => Spelled(16), "seventeen" => Spelled(17),
    "eighteen" => Spelled(18), "nineteen" => Spelled(19), "twenty" => Spelled(20),
    "thirty" => Spelled(30), "forty" => Spelled(40), "fifty" => Spelled(50),
    "sixty" => Spelled(60), "seventy" => Spelled(70), "eighty" => Spelled(80),
    "ninety" => Spelled(90), "hundred" => Spelled(100), "half" => Half,

    "s" | "sec" | "secs" | "second" | "seconds" => Seconds,
    "min" | "mins" | "minute" | "minutes" | "mn" => Minutes,
    "h" | "hr" | "hrs" | "hour" | "hours" => Hours,
    "kg" | "kgs" | "kilo" | "kilos" | "kilogram" | "kilograms" => Weight(Kilograms),
    "lb" | "lbs" | "pound" | "pounds" => Weight(Pounds),
    "pood" | "poods" | "pd" => Weight(Pood),
    "bw" | "bodyweight" | "body weight" => Weight(Bodyweight),
    "percent" => Percent,
    "meter" | "meters" | "metre" | "metres" | "mtr" | "mtrs" | "mts" => Length(Meters),
    "k" | "km" | "kms" | "kilometer" | "kilometers" | "kilometre" | "kilometres"
        => Length(Kilometers),
    "mi" | "mile" | "miles" => Length(Miles),
    "ft" | "foot" | "feet" => Length(Feet),
    "yd" | "yds" | "yard" | "yards" => Length(Yards),
    "inch" | "inches" => Length(Inches),
    "cm" => Length(Centimeters),
    "cal" | "cals" | "kcal" | "calorie" | "calories" => Calories,
    "rep" | "reps" | "repetition" | "repetitions" => Reps,
    "rm" | "rep max" | "reps max" => RepMax,
    "x" => X, "m" => M, "in" | "within" => In,

    "round" | "rounds" | "rd" | "rds" | "rnd" | "rnds" | "cycles" | "circuits" => Rounds,
    "times" | "times through" | "x through" => Times,
    "set" | "sets" | "superset" | "supersets" | "working sets" | "super set"
        | "super sets" | "giant set" | "giant sets" | "drop set" | "drop sets" | "back off set"
        | "back off sets" | "backoff set" | "backoff sets" | "warm up sets" | "top set" => Sets,
    "interval" | "intervals" => Intervals,
    "rft" => Rft,
    "for time" | "for total time" | "for max time" | "fortime" => ForTime,
    "amrap" | "amraps" | "amrep" | "amrrap" => Amrap,
    "as many" => AsMany,
    "as possible" | "as you can" => AsPossible,
    "emom" | "emoms" | "emotm" | "otm" | "otmem" | "on the minute" => Emom,
    "every" => Every,
    "tabata" | "tabatas" => Tabata,
    "death by" => DeathBy,
    "cap" | "capped" | "timecap" | "tc" | "limit" | "cutoff" | "cut off" | "time cap"
        | "time limit" | "hard cap" | "cutoff time" | "cut off time" => Cap,
    "time" => Time,
    "clock" | "window" | "timer" | "running clock" => Clock,
    "remaining time" | "time remaining" | "time left" | "time that remains"
        | "rest of the time" | "rest of the minute" | "remainder of the time"
        | "remainder of the minute" => RemainingTime,
    "load" | "loads" | "weight" | "weights" => Load,
    "alt" | "alternate" | "alternating" | "rotating" => Alternating,
    "ladder" => Ladder, "work" => Work, "off" => Off,
    "rest" | "resting" => Rest,
    "as needed" | "as necessary" | "as required" | "as desired" => AsNeeded,
    "between" | "btw" | "btwn" | "b/t" | "b/w" | "in between" => Between,
    "max" | "maximum" => Max,
    "total" => Total,
    "effort" | "efforts" => Effort,
    "heavy" => Heavy,
    "not for time" | "for quality" | "for completion" | "nft" | "not scored"  | "unscored" => Unscored,
    "complete" | "completed" | "perform" | "do" | "following" | "first" | "all" | "accumulate"
        => Complete,
    "find" | "establish" | "build" | "build up" | "work up" => Find,
    "etc" | "and so on" => Ellipsis,

    "then" | "finally" | "into" | "and then" | "followed by" | "directly into" | "straight into"
        | "right into" | "immediately into" | "immediately followed by" | "followed immediately by"
        | "then immediately" | "after that" | "afterwards" => Then,
    "buyin" | "buy in" | "cash in" => BuyIn,
    "cashout" | "buyout" | "cash out" | "buy out" => CashOut,
    "odd" | "odds" => Odd, "even" | "evens" => Even,
    "part" | "parts" | "block" | "blocks" => Part,
    "men" | "mens" | "male" | "males" | "guys" => Men,
    "women" | "womens" | "female" | "females" | "ladies" => Women,
    "rx" | "rxd" => Rx,
    "wod" | "metcon" | "workout" | "strength" | "conditioning" | "warmup" | "warm up" | "cooldown"
        | "cool down" | "warm down" | "skill" | "skills" | "accessory" | "accessories" | "finisher"
        | "mobility" | "core" | "abs" | "gymnastics" | "weightlifting" | "endurance" | "cardio"
        | "engine" | "stability" | "activation" | "benchmark" | "hero" | "main set" | "circuit"
        | "section" | "workout of the day" | "extra credit" | "assistance" | "midline" | "lifting"
        | "preset" | "pre set" | "wu" | "cd" | "w/u" | "c/d"
        => Section,
    "session" | "training" | "challenge" | "hiit" | "burner" | "prep" | "class" => Occasion,
    "scaled" | "rx+" | "beginner" | "beginners" | "novice" | "intermediate" | "advanced" | "elite"
        | "competitor" | "competitors" | "masters" | "teens" | "foundations" | "level"
        | "version" | "rx plus" => Level,

    "a" | "an" => A, "after" => After, "and" => And, "as" => As, "at" => At, "by" => By,
    "each" | "per" | "ea" | "both" => Each, "for" => For, "of" => Of, "on" => On, "or" => Or,
    "the" => The, "to" => To, "with" | "w/" => With,

    "if" | "when" | "whenever" | "while" | "unless" | "until" | "before" | "prior" | "except"
        | "otherwise" | "instead" | "either" | "optional" | "optionally" | "penalty" | "same"
        | "equal" | "consists" | "remaining" | "remainder" | "attempts"  | "subtract"
        | "partition" | "partitioned" | "any order" | "anyhow" | "wear" | "wearing" | "tiebreak"
        | "tie break" | "left off" | "omit" | "swap" | "replace" | "halve" | "last" | "final" | "at the end"
        => Condition,
    "repeat" | "repeated" | "repeats" | "again" | "once" | "twice" | "thrice" | "continue" | "continuing"
        | "keep going" | "pattern" | "add" | "adding" | "increase" | "increasing" | "decrease"
        | "decreasing" | "ascending" | "descending" | "reverse order" | "in reverse" | "back down"
        => Pattern,
    "partner" | "partners" | "team" | "teams" | "buddy" | "pairs"
        | "teammate" | "teammates" | "person" | "people" | "relay" | "share"
        | "igyg" | "ygig" => Team,
    "i" | "you" | "your" | "youre" | "youll" | "youve" | "we" | "well" | "were" | "our" | "us"
        | "my" | "me" | "they" | "them" | "their" | "is" | "are" | "was" | "will" | "should"
        | "must" | "can" | "cant" | "could" | "would" | "has" | "have" | "had" | "this" | "that"
        | "thats" | "these" | "those" | "it" | "its" | "not" | "today" | "todays" | "tonight"
        | "tomorrow" | "yesterday" | "needed" | "please" | "everyone" | "everybody" | "everything"
        | "here" | "there" | "what" | "who" | "how" | "why" | "but" | "so" | "just" | "really"
        | "very" | "lets" | "thanks" | "welcome" | "likes" | "comments" | "spots" => Talk,
    "keep" | "focus" | "stay" | "try" | "move" | "remember" | "dont" | "do not" | "breathe"
        | "maintain" | "avoid" | "think" | "be" | "make sure" | "choose" | "pick" | "ideally"
        | "bring" | "ensure" | "emphasize" | "prioritize" => Cue,
    "start" | "begin" | "take" | "go" | "make" | "stop" | "get" | "no" | "finish" | "end"
        => Instruction,
    "use" | "uses" | "using" => Use,
    "score" | "scores" | "scored" | "scoring" => Score,
    "goal" | "goals" | "objective" | "aim" | "shoot for" | "target time" | "target score" | "target rounds"
        | "expected" | "stimulus" | "intended" | "time to beat" | "suggested" => Goal,
    "scale" | "scaling" | "option" | "options" | "sub" | "substitute" | "substitution" | "modify"
        | "modification" | "modifications" | "alternative" => Scale,
    "post" | "compare" | "submit" | "log" | "record" | "enjoy" | "good luck" | "have fun"
        | "see you" | "tag" | "link in bio" => SignOff,
    "hi" | "hey" | "hello" => Greeting,
    "monday" | "tuesday" | "wednesday" | "thursday" | "friday" | "saturday" | "sunday" | "mon"
        | "tue" | "tues" | "wed" | "thu" | "thurs" | "fri" | "sat" | "january" | "february"
        | "april" | "may" | "june" | "july" | "august" | "september" | "october" | "november"
        | "december" | "jan" | "feb" | "mar" | "apr" | "jun" | "jul" | "aug" | "sep" | "sept"
        | "oct" | "nov" | "dec" => Calendar,
    "aerobic" | "anaerobic" | "lactate" | "hypertrophy" | "muscular" | "stamina" | "capacity"
        | "absolute strength" | "explosive power" | "vo2" | "vo2 max" => Stimulus,
    "note" | "notes" | "tip" | "tips" | "cue" | "cues" | "coach" | "coachs" | "coaches" | "date" | "day" | "week"
        | "location" | "equipment" | "source" | "author" | "name" | "title" | "tags" | "category"
        | "type" | "difficulty" => Key,
    "pace" | "same pace" | "rpe" | "rir" | "tempo" | "zone" | "intensity" | "watts" | "bpm" | "rpm" | "spm"
        | "damper" | "ftp" | "css" | "watt" | "cadence" => Gauge,

    "arm" | "arms" | "leg" | "legs" | "side" | "sides" | "hand" | "hands" | "direction"
        | "directions" | "way" | "ways" => Limb,
    "e/s" | "p/s" | "l/r" | "r/l" | "l+r" | "left and right" | "right and left" => BothSides,
    "left" | "right" | "single" | "double" | "strict" | "kipping" | "unbroken" | "easy" | "hard"
        | "fast" | "slow" | "slowly" | "light" | "moderate" | "steady" | "smooth" | "legless"
        | "target" | "deficit" | "position" | "medicine" | "med" | "wall" | "high" | "cumulative"
        | "accumulated" | "pair" | "count" | "quality" | "front" | "back" | "rack"
        | "brisk" | "very easy" | "very hard" | "all out" | "relaxed" | "together" | "synchro" | "synchronized" | "shared" | "no rest" | "without rest" => Manner,

    "absolute" | "any" | "b" | "body" | "buy" | "cash" | "c" | "cool" | "cut" | "death" | "directly"
        | "e" | "explosive" | "followed" | "l" | "p" | "r" | "good" | "immediately" | "link" | "main" | "odd object" | "reverse"
        | "running" | "see" | "shoot" | "straight" | "tie" | "vo" | "c2" | "w" | "warm" | "without" | "working"
        | "super" | "giant" | "drop" | "backoff" | "top" | "extra" | "pre"
        => Common,
    "around" | "best" | "bound" | "bounds" | "crest" | "ever" | "found" | "ground" | "lime"
        | "meteor" | "mike" | "mild" | "milk" | "mill" | "mills" | "mind" | "mine" | "mini"
        | "mound" | "nest" | "peter" | "pile" | "reset" | "rests" | "seat" | "seats" | "sits"
        | "smile" | "smiles" | "sound" | "test" | "tide" | "tile" | "timed" | "tire" | "tires"
        | "vest" | "west" | "wound" => Common,
};
