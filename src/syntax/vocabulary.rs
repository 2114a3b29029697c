//! Every word that the grammar knows, with its spellings in lower case.

use super::words::Gear;
use super::words::Loading::{Free, Lift, Squat};
use super::words::Word::{self, *};
use crate::program::LengthUnit::{Centimeters, Feet, Inches, Kilometers, Meters, Miles, Yards};
use crate::program::LoadUnit::{Bodyweight, Kilograms, Percent, Pood, Pounds};

/// Numbers, units, and the words of headers, labels and prose.
#[rustfmt::skip]
pub(super) const KEYWORDS: &[(Word, &str)] = &[
    (Count(1), "one"), (Count(2), "two"), (Count(3), "three"), (Count(4), "four"),
    (Count(5), "five"), (Count(6), "six"), (Count(7), "seven"), (Count(8), "eight"),
    (Count(9), "nine"), (Count(10), "ten"), (Count(11), "eleven"), (Count(12), "twelve"),
    (Count(13), "thirteen"), (Count(14), "fourteen"), (Count(15), "fifteen"),
    (Count(16), "sixteen"), (Count(17), "seventeen"), (Count(18), "eighteen"),
    (Count(19), "nineteen"), (Count(20), "twenty"), (Count(30), "thirty"), (Count(40), "forty"),
    (Count(50), "fifty"), (Count(60), "sixty"), (Count(70), "seventy"), (Count(80), "eighty"),
    (Count(90), "ninety"), (Count(100), "hundred"), (Half, "half"),

    (Seconds, "s sec secs second seconds"), (Minutes, "min mins minute minutes"),
    (Hours, "h hr hrs hour hours"),
    (Weight(Kilograms), "kg kgs kilo kilos kilogram kilograms"),
    (Weight(Pounds), "lb lbs pound pounds"), (Weight(Pood), "pood poods pd"),
    (Weight(Bodyweight), "bw bodyweight"), (Weight(Percent), "percent"),
    (Length(Meters), "meter meters metre metres"),
    (Length(Kilometers), "k km kilometer kilometers kilometre kilometres"),
    (Length(Miles), "mi mile miles"), (Length(Feet), "ft foot feet"),
    (Length(Yards), "yd yds yard yards"), (Length(Inches), "inch inches"),
    (Length(Centimeters), "cm"),
    (Calories, "cal cals kcal calorie calories"),
    (Reps, "rep reps repetition repetitions"), (Body, "body"), (Rm, "rm"), (X, "x"), (M, "m"),
    (In, "in within"),

    (Rounds, "round rounds rd rds rnd rnds cycles"), (Times, "times"), (Sets, "set sets"),
    (Rft, "rft"), (Amrap, "amrap amraps amrep"), (Emom, "emom emotm otm otmem"), (E, "e"),
    (Mom, "mom motm"), (Every, "every"), (Tabata, "tabata tabatas"), (Death, "death"),
    (Cap, "cap timecap tc limit cutoff"), (Time, "time"), (Clock, "clock window"),
    (Load, "load loads weight weights"), (Many, "many"), (Possible, "possible"),
    (Alternating, "alt alternate alternating rotating"), (Intervals, "interval intervals"),
    (Ladder, "ladder"), (Work, "work"), (Off, "off"), (Rest, "rest resting"),
    (Between, "between btw btwn"), (Max, "max maximum"), (Total, "total"),
    (Effort, "effort efforts"), (Remaining, "remaining"), (Etc, "etc"), (Score, "score"),
    (Heavy, "heavy"),
    (Complete, "complete completed perform do following first all accumulate"),
    (Find, "find establish build"),

    (Then, "then finally followed into"),
    (Directly, "directly immediately straight"), (Buy, "buy buyin"), (Cash, "cash cashout buyout"),
    (Out, "out"), (Odd, "odd odds"), (Even, "even evens"), (Part, "part block"),
    (Men, "men mens male males guys"),
    (Women, "women womens female females ladies w f"), (Rx, "rx rxd"), (Use, "use using"),
    (Section, "wod metcon workout strength conditioning warmup cooldown skill accessory \
        finisher warm cool"),

    (A, "a an"), (After, "after"), (And, "and"), (As, "as"), (At, "at"), (By, "by"),
    (Each, "each per ea both"), (For, "for"), (Of, "of"), (On, "on"), (Or, "or"), (The, "the"),
    (To, "to"), (With, "with"),

    (Rule, "until if when whenever while unless penalty repeat continue add adding \
        increase increasing decrease decreasing subtract partition partitioned same \
        equal instead consists prior pattern remainder twice attempts masters sum"),
    (Team, "partner partners team teams buddy pairs together synchro synchronized teammate"),
    (Talk, "you your we our is are be will should must can this that it not today needed please"),
    (Instruction, "wear start begin take keep try choose pick scale scaled focus aim go stay \
        make remember stop don have bring get move no goal note notes finish end sub \
        substitute"),
    (Chatter, "post compare submit comments enjoy luck fun monday tuesday wednesday \
        thursday friday saturday sunday january february april june july august \
        september october november december"),
];

/// Movements, equipment and manner, in the singular. A plural ending makes no difference.
#[rustfmt::skip]
pub(super) const NOUNS: &[(Word, &str)] = &[
    (Move(Lift), "thruster clean snatch jerk deadlift press bench swing overhead cluster curl \
        carry carrie farmer goblet turkish tgu sdhp sdlhp oh dl rdl hpc stoh gtoh \
        complex maker manmaker morning weighted lift"),
    (Move(Squat), "squat"),
    (Move(Free), "pull push sit chin muscle pullup pushup situp chinup muscleup burpee lunge \
        dip row rowing run running jog sprint walk bike ski skierg erg swim jump \
        jack under du climb climber crawl plank hold handstand hspu pistol toe knee \
        ttb ctb ghd extension crunch twist raise step kick rock roll stretch \
        stretching practice bridge slam shot flip hop skip drag up freestyle shuttle \
        hang mu bmu"),

    (Word::Gear(Gear::Barbell), "barbell bb"),
    (Word::Gear(Gear::Dumbbell), "dumbbell dumbell db"),
    (Word::Gear(Gear::Kettlebell), "kettlebell kb"),
    (Word::Gear(Gear::Ball), "ball wallball medball wb"), (Word::Gear(Gear::Sandbag), "sandbag"),
    (Word::Gear(Gear::Plate), "plate"), (Word::Gear(Gear::Sled), "sled"), (Word::Gear(Gear::Vest), "vest ruck"),
    (Word::Gear(Gear::Box), "box"), (Word::Gear(Gear::Rope), "rope"),

    (Rack, "front back rack"),
    (Limb, "arm leg side hand direction way"),
    (Manner, "left right single double strict kipping unbroken easy hard fast slow light \
        moderate legless target deficit position medicine med wall bar high pace \
        cumulative accumulated pair count quality"),
];
