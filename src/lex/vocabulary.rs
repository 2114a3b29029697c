//! Every word that a rule looks for. The names of movements are in the catalogue.

use super::kind::Kind::{self, *};
use crate::program::LengthUnit::{Centimeters, Feet, Inches, Kilometers, Meters, Miles, Yards};
use crate::program::LoadUnit::{Bodyweight, Kilograms, Pood, Pounds};

macro_rules! vocabulary {
    ($($kind:expr => $($words:literal)+;)*) => {
        /// A line for each of [`KINDS`].
        pub const TEXT: &str = concat!($($($words, " ",)+ "\n",)*);
        pub const KINDS: &[Kind] = &[$($kind),*];
    };
}

// A space parts two words, and a `|` the spellings of one, which no rule tells apart. Spellings
// are in lower case with no accents or apostrophes, and have `_` for a space or a hyphen. Those
// after a `~` are Spanish, German, French or Portuguese, and are no keywords of the strict grammar.
vocabulary! {
    Other => "other_";
    Dash => "-"; Ellipsis => "...|etc|and_so_on"; Dot => "."; Comma => ","; Colon => ":";
    Open => "("; Close => ")"; Slash => "/"; Plus => "+"; Bang => "!"; Question => "?"; Hash => "#";
    Arrow => ">"; Symbol => "= <";

    Spelled(1) => "one"; Spelled(2) => "two"; Spelled(3) => "three"; Spelled(4) => "four";
    Spelled(5) => "five"; Spelled(6) => "six"; Spelled(7) => "seven"; Spelled(8) => "eight";
    Spelled(9) => "nine"; Spelled(10) => "ten"; Spelled(11) => "eleven"; Spelled(12) => "twelve|dozen";
    Spelled(13) => "thirteen"; Spelled(14) => "fourteen"; Spelled(15) => "fifteen";
    Spelled(16) => "sixteen"; Spelled(17) => "seventeen"; Spelled(18) => "eighteen";
    Spelled(19) => "nineteen"; Spelled(20) => "twenty"; Spelled(30) => "thirty"; Spelled(40) => "forty";
    Spelled(50) => "fifty"; Spelled(60) => "sixty"; Spelled(70) => "seventy"; Spelled(80) => "eighty";
    Spelled(90) => "ninety"; Spelled(100) => "hundred"; Half => "half";

    Seconds => "s|sec|secs|second|seconds~sek|sekunden|seg|segundos|secondes";
    Minutes => "min|mins|minute|minutes|mn~minuten|minuto|minutos";
    Hours => "h|hr|hrs|hour|hours";
    Weight(Kilograms) => "kg|kgs|kilo|kilos|kilogram|kilograms";
    Weight(Pounds) => "lb|lbs|pound|pounds";
    Weight(Pood) => "pood|poods|pd";
    Weight(Bodyweight) => "bw|bodyweight|body_weight";
    Percent => "percent";
    Length(Meters) => "meter|meters|metre|metres|mtr|mtrs|mts~metros";
    Length(Kilometers) => "k|km|kms|kilometer|kilometers|kilometre|kilometres";
    Length(Miles) => "mi|mile|miles";
    Length(Feet) => "ft|foot|feet";
    Length(Yards) => "yd|yds|yard|yards";
    Length(Inches) => "inch|inches";
    Length(Centimeters) => "cm";
    Calories => "cal|cals|kcal|calorie|calories~kalorien|calorias";
    Reps => "rep|reps|repetition|repetitions|ascent|ascents~wdh|wiederholungen|repeticiones|repeticoes";
    RepMax => "rm|rep_max|reps_max";
    X => "x";
    M => "m";
    In => "in|within~en|em";

    Rounds => "round|rounds|rd|rds|rnd|rnds|cycles|circuits~runde|runden|durchgange|ronda|rondas|vueltas|tours|rodadas|voltas";
    Times => "times|times_through|times_thru|x_through~mal|veces|fois|vezes";
    Sets => "set|sets|working_sets|drop_set|drop_sets|back_off_set|back_off_sets|backoff_set|backoff_sets|warm_up_sets|top_set~satz|satze|serie|series"
        "superset|supersets|super_set|super_sets|giant_set|giant_sets|tri_set|triset";
    Intervals => "interval|intervals";
    Rft => "rft";
    ForTime => "for_time|as_fast_as_possible|as_quickly_as_possible|afap|asap|against_the_clock|for_total_time|for_max_time|fortime~auf_zeit|por_tiempo|pour_le_temps|au_chrono|por_tempo";
    Amrap => "amrap|amrep|amrrap|amrapx amraps";
    Emom => "emom|emoms|emotm|otm|otmem|emomx|on_the_minute|on_the_min";
    Every => "every~alle|jede|cada|chaque|toutes_les";
    Tabata => "tabata tabatas";
    Cap => "cap|capped|timecap|tc|limit|cutoff|cut_off|time_cap|time_limit|hard_cap|cutoff_time|cut_off_time~zeitlimit|tiempo_limite|tempo_limite|temps_limite";
    Rest => "rest|resting~ruhe|erholung|descanso|descansar|descansa|repos|recup|recuperation";
    Between => "between|btw|btwn|inbetween|b/t|b/w|in_between~zwischen|entre";
    Max => "max|maximum";
    Work => "work";
    Then => "then|finally|into|and_then|directly_into|straight_into|right_into|immediately_into|then_immediately|after_that|afterwards~dann|danach|luego|puis|depois"
        "followed_by|immediately_followed_by|followed_immediately_by";
    Men => "men|mens|male|males|guys|lads|gents|boys";
    Women => "women|womens|female|females|ladies|gals|girls";

    A => "a|an"; After => "after~nach|despues_de|apres|apos"; And => "and~und|et"; At => "at";
    Each => "each|per|ea both"; For => "for|during~fur|durante|pendant"; Of => "of~de"; On => "on"; Or => "or";
    The => "the~den|les|las|los"; To => "to"; With => "with|w/";
    Small => "as by from up all total|in_total";

    Section => "wod|metcon|workout|workout_of_the_day|conditioning|main_set|main|training|session"
        "warmup|warm_up|wu|w/u~aufwarmen|calentamiento|echauffement|aquecimento"
        "cooldown|cool_down|warm_down|cd|c/d prep|primer|activation|mobility"
        "strength|weightlifting|lifting|skill|skills|gymnastics|endurance|engine|stability|assistance_work|preset|pre_set|section~kraft|fuerza|forca"
        "accessory|accessories|finisher|extra_credit|extra_work|bodybuilding|burnout|burn_out core|abs|midline|cardio circuit";
    Level => "rx|rxd|prescribed|as_prescribed"
        "scaled|rx+|rx_plus|beginner|beginners|beg|novice|intermediate|int|advanced|adv|elite|competitor|competitors|masters|teens|foundations";
    Team => "partner|partners|buddy|teammate|teammates team|teams pairs person|people relay igyg|ygig";
    Score => "score|scores|scoring scored";
    Weekday => "monday|tuesday|wednesday|thursday|friday|saturday|sunday|mon|tue|tues|wed|weds|thu|thur|thurs|fri";
    Month => "january|february|april|june|july|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sep|sept|oct|nov|dec";
    Rule => "until|untill|till|til repeat|repeated again twice thrice continue|continuing|keep_going pattern instead"
        "penalty subtract|omit|halve|replace|double_the partition|partitioned any_order tiebreak|tie_break|tiebreaker"
        "reverse_order|in_reverse|back_down wear|wearing odd|odds even|evens buyin|buy_in|cash_in"
        "cashout|buyout|cash_out|buy_out death_by as_many|how_many left_off swap"
        "remaining_time|time_remaining|time_left|time_that_remains|rest_of_the_time|rest_of_the_minute|remainder_of_the_time|remainder_of_the_minute|remainder";
    Condition => "if when|whenever|once while|unless|except|otherwise before|prior_to optional|optionally";
    Talk => "i we|well|were|us|my|they|them|their|these|those our it|its you|youre|youll|youve your is|are|was|be will|must|would"
        "should|may can|cant|cannot|could has|have|had|got this that|thats not today|todays|tonight tomorrow yesterday there"
        "please|everything|here|what|who|how|why|but|so|just|really|lets|thanks|welcome|likes|comments|spots|years|did|went|felt|like|because took|takes athletes|athlete|everyone|everybody";
    Verb => "complete|completes|perform|do|execute start|starts|starting|begin|begins|beginning finish|finished|completed|end take go stop"
        "find|establish|work_up|work_upto|working_up build|build_up|building accumulate|accumulated add|adding|adds increase|increasing|increases"
        "decrease|decreasing|reduce use|uses|using try|aim|shoot_for post|posted|compare|submit|log|record"
        "keep|focus|stay|move|remember|breathe|maintain|avoid|think|make|choose|bring|ensure|emphasize|prioritize|get|determine|enjoy"
        "dont|do_not ideally pick scale|sub|substitute|modify switch|switching|rotate earn proceed";
    Stimulus => "aerobic|anaerobic|lactate|hypertrophy|muscular|stamina|capacity|absolute_strength|explosive_power|vo2|vo2_max|vo2max";
    Limb => "arm|arms|leg|legs|side|sides|direction|directions|way|ways hand|hands";
    Alternating => "alt|alternate|alternating|rotating";
    Manner => "left|right single double heavy|tough|challenging heaviest unbroken|ub|unbr together|synchro|synchronized|shared|sync"
        "easy|ez|very_easy|relaxed|gentle hard|fast|very_hard|all_out|steady|steady_state|brisk|moderate|mod|strong|smooth"
        "light backwards weighted slow|slowly quality no_rest|without_rest full straight target"
        "strict|kipping|legless|deficit|position|medicine|med|wall|high|front|rack back count";
    Drill => "int_rotation|int_rotations hip|hips|glute|glutes|hamstring|hamstrings|quad|quads|calf|calves|ankle|ankles|wrist|wrists|thoracic|scap|scapular|lat|lats|pec|delt|delts|tricep|triceps|bicep|biceps|groin|adductor|adductors|abductors|shin|banded|seated|kneeling|lying|prone|supine|incline_bench|cable|dynamic|opener|openers|reach|reaches|pulses|progression|rollouts|spiderman|pigeon|cobra|lax|pvc|dislocates|stairs"
        "get_up|get_ups|up_down|up_downs|touch_and_go|touch_n_go|figure_8|toes_2_bar|chest_2_bar|knees_2_elbows|s2oh|g2oh|s2o|g2o|hr_push|hr_pushup|hr_pushups|hr_push_up|hr_push_ups|log_press|log_clean|log_carry singles|doubles";

    Term => "time|duration clock|timer|window|running_clock load|loads|weight|weights|loading off as_possible|as_you_can"
        "as_needed|as_necessary|as_required|as_desired|if_needed|if_necessary not_for_time|for_quality|for_completion|nft|not_scored|unscored"
        "standing effort|efforts piece|pieces|repeats ladder following first third last|final next other same|equal more|additional|extra"
        "me failure|technical_failure|exhaustion distance triple complex new practice remaining every_time|each_time|any_time|anytime"
        "break|breaks pause recovery|recover|rec|ri active e mom|momx|motm r mark top bottom exactly|precisely about|around|approx|approximately|roughly"
        "least|minimum under|below over|above only through|thru anyhow no long|as_long_as rest_day|off_day|day_off"
        "activity movement|movements|exercise|exercises station|stations lift|lifts part|parts|block|blocks day|days week|weeks|wk"
        "level|version|tier l option|options group fitness|performance includes|including vest|ruck|body_armor|pack|backpack"
        "pace|split|splits rpe rir tempo zone|z|ut watts|watt w bpm heart_rate rpm|spm|cadence|rate|sr ftp hrmax|mhr|maxhr kph|km/h|kmh mph"
        "incline|grade|gradient ramp css|threshold|sweet_spot|sweetspot|race|marathon|mp|hmp|conversational intensity damper"
        "e/s|p/s|l/r|r/l|l+r|left_and_right|right_and_left|es assist|assisted|assistance pair empty|unloaded|unweighted"
        "goal|goals|objective|expected|suggested|time_to_beat stimulus|intended|intent|strategy|description|purpose|guidelines|standards"
        "note|notes|related|resources|results|tip|tips|cue|cues|coach|coachs|coaches|coaching scaling|modification|modifications|substitution|substitutions|subs|alternative|alternatives"
        "date|layout|categories|location|equipment|source|author|name|title|tags|category|type|difficulty|inventory|result|leaderboard|announcements benchmark|hero|challenge|hiit|class"
        "hi|hey|hello good_luck|have_fun|see_you drop|drops consists|comprised|equals f sat|sun march elapsed jog|walk|spin|paddle|float"
        "down|lower|lowering|eccentric|descent|negative hold|squeeze shuttle plus out extended"
        "sum|cumulative combined average|avg|mean slowest|worst fastest|quickest|best lowest|fewest|lightest|shortest highest|longest|most"
        "without|excluding|excludes|minus volume|tonnage number|done|attempt|attempts trial am|pm"
        "chipper|couplet|triplet|pyramid send_off|sendoff transition passive few throughout step reserve pressure current ratio"
        "program|programme height however share burner home|travel|hotel plates power scy lap|laps scheme triples flow whatever xmax|xf|xamrap|xfailure good working|works continuously|continuous ascending unable any where";
    // Everyday words that are one letter from a keyword or a unit.
    Common => "bound|bounds|crest|ever|found|ground|lime|meteor|mike|mild|milk|mill|mills|mind|mine|mini|mound|nest|peter|pile"
        "reset|rests|seat|seats|sits|smile|smiles|sound|test|tide|tile|tire|tires|west|wound|c2|odd_object timed";
}
