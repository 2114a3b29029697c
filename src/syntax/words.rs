//! The vocabulary: keywords, units, and enough movement names to tell an exercise from prose.

use crate::program::{LengthUnit, LoadUnit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(super) enum Word {
    // Numbers and units.
    Count(u8), Half, Seconds, Minutes, Hours, Weight(LoadUnit), Length(LengthUnit), Calories, Reps,
    Body, Rm, X,
    /// Metres, minutes or men.
    M,
    /// `in`, which may be inches.
    In,

    // Headers.
    Rounds, Times, Sets, Rft, Amrap, Emom, E, Mom, Every, Tabata, Death, Cap, Time, Clock, Load,
    Many, Possible, Alternating, Intervals, Ladder, Work, Off, Rest, Between, Max, Total, Effort,
    Remaining, Etc, Score, Heavy,
    /// A verb that only introduces the work, as in `Complete 3 rounds`.
    Complete,
    /// A verb that introduces a heavy lift, as in `Find a 1-rep max`.
    Find,

    // Labels.
    Then, Directly, Buy, Cash, Out, Odd, Even, Part, Men, Women, Rx, Use,
    /// The name of a section of a class.
    Section,

    // Small words.
    A, After, And, As, At, By, Each, For, Of, On, Or, The, To, With,

    // Words that tell steps from prose.
    /// Names a movement.
    Move(Loading),
    Gear(Gear),
    /// `front` and `back`, which make a squat a loaded one.
    Rack,
    /// `arm`, `leg` or `side`.
    Limb,
    /// Says how a movement is done, and is none itself.
    Manner,
    /// Suggests a rule that the engine cannot follow.
    Rule,
    /// Suggests several athletes.
    Team,
    /// Belongs in a sentence, not in a name.
    Talk,
    /// Begins an instruction.
    Instruction,
    /// Belongs to a sign-off or a date, whose numbers prescribe nothing.
    Chatter,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Loading {
    /// It takes a load.
    Lift,
    /// It takes a load only if the name says so.
    Free,
    /// A squat, which is a lift with a word such as `front` before it.
    Squat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Gear {
    Barbell,
    Dumbbell,
    Kettlebell,
    Ball,
    Sandbag,
    Plate,
    Sled,
    Vest,
    Box,
    Rope,
}

/// No word in the tables is longer.
const LONGEST: usize = 14;

pub(super) fn look_up(text: &str) -> Word {
    let mut buffer = [0; LONGEST];
    let Some(lower) = buffer.get_mut(..text.len()) else { return Word::Other };
    // Setting this bit lowers an ASCII letter, and leaves other text unlike any keyword.
    lower.iter_mut().zip(text.bytes()).for_each(|(lower, byte)| *lower = byte | 0x20);
    keyword(lower).unwrap_or_else(|| noun(singular(lower)))
}

/// `word` without a plural ending, which is all that comparing two names needs.
pub(super) fn singular(word: &[u8]) -> &[u8] {
    match word {
        [.., b's', b's'] => word,
        [.., b's', b's', b'e', b's'] | [.., b'h' | b'x', b'e', b's'] => &word[..word.len() - 2],
        [stem @ .., b's'] => stem,
        _ => word,
    }
}

#[rustfmt::skip]
fn keyword(word: &[u8]) -> Option<Word> {
    use Word::*;
    Some(match word {
        b"one" => Count(1), b"two" => Count(2), b"three" => Count(3), b"four" => Count(4),
        b"five" => Count(5), b"six" => Count(6), b"seven" => Count(7), b"eight" => Count(8),
        b"nine" => Count(9), b"ten" => Count(10), b"eleven" => Count(11), b"twelve" => Count(12),
        b"thirteen" => Count(13), b"fourteen" => Count(14), b"fifteen" => Count(15),
        b"sixteen" => Count(16), b"seventeen" => Count(17), b"eighteen" => Count(18),
        b"nineteen" => Count(19), b"twenty" => Count(20), b"thirty" => Count(30),
        b"forty" => Count(40), b"fifty" => Count(50), b"sixty" => Count(60),
        b"seventy" => Count(70), b"eighty" => Count(80), b"ninety" => Count(90),
        b"hundred" => Count(100), b"half" => Half,

        b"s" | b"sec" | b"secs" | b"second" | b"seconds" => Seconds,
        b"min" | b"mins" | b"minute" | b"minutes" => Minutes,
        b"h" | b"hr" | b"hrs" | b"hour" | b"hours" => Hours,
        b"kg" | b"kgs" | b"kilo" | b"kilos" | b"kilogram" | b"kilograms" => Weight(LoadUnit::Kilograms),
        b"lb" | b"lbs" | b"pound" | b"pounds" => Weight(LoadUnit::Pounds),
        b"pood" | b"poods" | b"pd" => Weight(LoadUnit::Pood),
        b"bw" | b"bodyweight" => Weight(LoadUnit::Bodyweight),
        b"percent" => Weight(LoadUnit::Percent),
        b"meter" | b"meters" | b"metre" | b"metres" => Length(LengthUnit::Meters),
        b"k" | b"km" | b"kilometer" | b"kilometers" | b"kilometre" | b"kilometres" => Length(LengthUnit::Kilometers),
        b"mi" | b"mile" | b"miles" => Length(LengthUnit::Miles),
        b"ft" | b"foot" | b"feet" => Length(LengthUnit::Feet),
        b"yd" | b"yds" | b"yard" | b"yards" => Length(LengthUnit::Yards),
        b"inch" | b"inches" => Length(LengthUnit::Inches),
        b"cm" => Length(LengthUnit::Centimeters),
        b"cal" | b"cals" | b"kcal" | b"calorie" | b"calories" => Calories,
        b"rep" | b"reps" | b"repetition" | b"repetitions" => Reps,
        b"body" => Body, b"rm" => Rm, b"x" => X, b"m" => M, b"in" | b"within" => In,

        b"round" | b"rounds" | b"rd" | b"rds" | b"rnd" | b"rnds" | b"cycles" => Rounds,
        b"times" => Times, b"set" | b"sets" => Sets, b"rft" => Rft,
        b"amrap" | b"amraps" | b"amrep" => Amrap,
        b"emom" | b"emotm" | b"otm" | b"otmem" => Emom,
        b"e" => E, b"mom" | b"motm" => Mom, b"every" => Every,
        b"tabata" | b"tabatas" => Tabata, b"death" => Death,
        b"cap" | b"timecap" | b"tc" | b"limit" | b"cutoff" => Cap,
        b"time" => Time, b"clock" | b"window" => Clock,
        b"load" | b"loads" | b"weight" | b"weights" => Load,
        b"many" => Many, b"possible" => Possible,
        b"alt" | b"alternate" | b"alternating" | b"rotating" => Alternating,
        b"interval" | b"intervals" => Intervals, b"ladder" => Ladder,
        b"work" => Work, b"off" => Off, b"rest" | b"resting" => Rest,
        b"between" | b"btw" | b"btwn" => Between,
        b"max" | b"maximum" => Max, b"total" => Total, b"effort" | b"efforts" => Effort,
        b"remaining" => Remaining, b"etc" => Etc, b"score" => Score, b"heavy" => Heavy,
        b"complete" | b"completed" | b"perform" | b"do" | b"following" | b"first" | b"all"
        | b"accumulate" => Complete,
        b"find" | b"establish" | b"build" => Find,

        b"then" | b"finally" | b"followed" | b"into" => Then,
        b"directly" | b"immediately" | b"straight" => Directly,
        b"buy" | b"buyin" => Buy, b"cash" | b"cashout" | b"buyout" => Cash, b"out" => Out,
        b"odd" | b"odds" => Odd, b"even" | b"evens" => Even,
        b"part" | b"block" => Part,
        b"men" | b"mens" | b"male" | b"males" | b"guys" => Men,
        b"women" | b"womens" | b"female" | b"females" | b"ladies" | b"w" | b"f" => Women,
        b"rx" | b"rxd" => Rx, b"use" | b"using" => Use,
        b"wod" | b"metcon" | b"workout" | b"strength" | b"conditioning" | b"warmup" | b"cooldown"
        | b"skill" | b"accessory" | b"finisher" | b"warm" | b"cool" => Section,

        b"a" | b"an" => A, b"after" => After, b"and" => And, b"as" => As, b"at" => At, b"by" => By,
        b"each" | b"per" | b"ea" | b"both" => Each, b"for" => For, b"of" => Of, b"on" => On,
        b"or" => Or, b"the" => The, b"to" => To, b"with" => With,

        b"until" | b"if" | b"when" | b"whenever" | b"while" | b"unless" | b"penalty" | b"repeat"
        | b"continue" | b"add" | b"adding" | b"increase" | b"increasing" | b"decrease"
        | b"decreasing" | b"subtract" | b"partition" | b"partitioned" | b"same" | b"equal"
        | b"instead" | b"consists" | b"prior" | b"pattern" | b"remainder" | b"twice"
        | b"attempts" | b"masters" | b"sum" => Rule,
        b"partner" | b"partners" | b"team" | b"teams" | b"buddy" | b"pairs" | b"together"
        | b"synchro" | b"synchronized" | b"teammate" => Team,
        b"you" | b"your" | b"we" | b"our" | b"is" | b"are" | b"be" | b"will" | b"should" | b"must"
        | b"can" | b"this" | b"that" | b"it" | b"not" | b"today" | b"needed" | b"please" => Talk,
        b"wear" | b"start" | b"begin" | b"take" | b"keep" | b"try" | b"choose" | b"pick"
        | b"scale" | b"scaled" | b"focus" | b"aim" | b"go" | b"stay" | b"make" | b"remember"
        | b"stop" | b"don" | b"have" | b"bring" | b"get" | b"move" | b"no" | b"goal"
        | b"note" | b"notes" | b"finish" | b"end" | b"sub" | b"substitute" => Instruction,
        b"post" | b"compare" | b"submit" | b"comments" | b"enjoy" | b"luck" | b"fun" | b"monday"
        | b"tuesday" | b"wednesday" | b"thursday" | b"friday" | b"saturday" | b"sunday"
        | b"january" | b"february" | b"april" | b"june" | b"july" | b"august" | b"september"
        | b"october" | b"november" | b"december" => Chatter,
        _ => return None,
    })
}

#[rustfmt::skip]
fn noun(singular: &[u8]) -> Word {
    match singular {
        b"thruster" | b"clean" | b"snatch" | b"jerk" | b"deadlift" | b"press" | b"bench" | b"swing"
        | b"overhead" | b"cluster" | b"curl" | b"carry" | b"carrie" | b"farmer" | b"goblet"
        | b"turkish" | b"tgu" | b"sdhp" | b"sdlhp" | b"oh" | b"dl" | b"rdl" | b"hpc" | b"stoh"
        | b"gtoh" | b"complex" | b"maker" | b"manmaker" | b"morning" | b"weighted"
        | b"lift" => Word::Move(Loading::Lift),
        b"squat" => Word::Move(Loading::Squat),
        b"pull" | b"push" | b"sit" | b"chin" | b"muscle" | b"pullup" | b"pushup" | b"situp"
        | b"chinup" | b"muscleup" | b"burpee" | b"lunge" | b"dip" | b"row" | b"rowing" | b"run"
        | b"running" | b"jog" | b"sprint" | b"walk" | b"bike" | b"ski" | b"skierg" | b"erg"
        | b"swim" | b"jump" | b"jack" | b"under" | b"du" | b"climb" | b"climber" | b"crawl"
        | b"plank" | b"hold" | b"handstand" | b"hspu" | b"pistol" | b"toe" | b"knee" | b"ttb"
        | b"ctb" | b"ghd" | b"extension" | b"crunch" | b"twist" | b"raise" | b"step" | b"kick"
        | b"rock" | b"roll" | b"stretch" | b"stretching" | b"practice" | b"bridge" | b"slam"
        | b"shot" | b"flip" | b"hop" | b"skip" | b"drag" | b"up" | b"freestyle" | b"shuttle"
        | b"hang" | b"mu" | b"bmu" => Word::Move(Loading::Free),

        b"barbell" | b"bb" => Word::Gear(Gear::Barbell),
        b"dumbbell" | b"dumbell" | b"db" => Word::Gear(Gear::Dumbbell),
        b"kettlebell" | b"kb" => Word::Gear(Gear::Kettlebell),
        b"ball" | b"wallball" | b"medball" | b"wb" => Word::Gear(Gear::Ball),
        b"sandbag" => Word::Gear(Gear::Sandbag),
        b"plate" => Word::Gear(Gear::Plate),
        b"sled" => Word::Gear(Gear::Sled),
        b"vest" | b"ruck" => Word::Gear(Gear::Vest),
        b"box" => Word::Gear(Gear::Box),
        b"rope" => Word::Gear(Gear::Rope),

        b"front" | b"back" | b"rack" => Word::Rack,
        b"arm" | b"leg" | b"side" | b"hand" | b"direction" | b"way" => Word::Limb,
        b"left" | b"right" | b"single" | b"double" | b"strict" | b"kipping" | b"unbroken" | b"easy"
        | b"hard" | b"fast" | b"slow" | b"light" | b"moderate" | b"legless" | b"target"
        | b"deficit" | b"position" | b"medicine" | b"med" | b"wall" | b"bar" | b"high" | b"pace"
        | b"cumulative" | b"accumulated" | b"pair" | b"count" | b"quality" => Word::Manner,
        _ => Word::Other,
    }
}

impl Word {
    /// Whether it suggests a rule about when or how often to work.
    pub fn is_scheduling(self) -> bool {
        use Word::*;
        matches!(
            self,
            Rule | Every
                | After
                | Between
                | Minutes
                | Rounds
                | Amrap
                | Emom
                | Tabata
                | Cap
                | Etc
                | Remaining
                | Rft
                | Then
        )
    }

    /// Whether it can belong to a header and makes a line worth trying as one.
    pub fn hints_at_header(self) -> bool {
        use Word::*;
        matches!(
            self,
            Rounds
                | Times
                | Sets
                | Rft
                | Amrap
                | Emom
                | Mom
                | Every
                | Tabata
                | Death
                | Cap
                | Time
                | Clock
                | Many
                | Intervals
                | Work
                | Off
                | X
                | For
                | In
                | Rm
                | Max
                | Reps
                | Minutes
                | Heavy
                | To
        )
    }
}
