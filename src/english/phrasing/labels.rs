//! The phrasings that open a line and say what the rest of it is for.

use super::matcher::{Table, table};

pub static LABELS: Table = table! {
    "then|followed_by" => Then, "Then";
    "when <Aside> ~you elapsed" => Then, "When 30 minutes have elapsed";
    "buy_in [ with a partner ]" => BuyIn, "Buy-in";
    "cash_out" => CashOut, "Cash-out";
    "finish off? with a? ![ _ ]" => CashOut, "Finish with a";

    "odd min|rounds? $" => Slot(1), "Odd minutes";
    "even min|rounds? $" => Slot(2), "Even";
    "min|m|station|intervals #? <Slot> $ ![ x|at ]" => , "Min 1";
    "<Slot> min : ![ <Rest> rest ]" => , "1st minute:";
    "<Slot> :|)" => , "1:";
    "rounds|sets #? <ForRounds> [ and|, <ForRounds> ] :|-|.|)|=" => , "Rounds 2-3:";
    "part #? % $" => Part, "Part A";
    "partner % :" => Glue, "Partner 1:";
    "each ~person|~you complete :?" => Glue, "Each athlete completes:";

    "from <Stretch> until <Stretch> :|," => , "From 5:00 until 10:00:";
    "from|on|between? the? min? <Stretch> [ ( <Aside> ) ] :|,|-?" => , "From 0:00-5:00:";
    "<Stretch> :|-" => , "0-10 min:";
    "at the? <Until> mark? :|,|-" => , "At the 10:00 mark:";
    "at the? <Until> mark" => , "At the 10:00 mark";

    "~monday [ /|and ~monday ] ,|.? ~june|march|may? .? <Day>? ,|of? ~june|march|may? ,? <Day>? [ at <Aside> am? ] $" => Day, "Friday, 25 December 2026";
    "~june|march|may .? <Day> ,? <Day>? $" => , "June 23, 2009";
    "<Day> of? ~june|march|may ,? <Day>? $" => , "23 June";
    "sat|sun :|-|<Day>" => Day, "Sat:";
    "tomorrow :" => Day, "Tomorrow:";
    "[ week <Day> ,|/? ] day #? <Day> $" => , "Day 1";

    "~rx ~rx|men|women|load|option|level|program|athletes|<Level>*" => Level, "Masters 55+";
    "men|women ~rx|load|program*" => Level, "Women";
    "level|l <Level> $" => , "Level 2";
    "option|group % $" => Level, "Option B";
    "fitness|performance $" => Level, "Fitness";
};
