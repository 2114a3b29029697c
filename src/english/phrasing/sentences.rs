//! The phrasings of whole sentences: rules that reshape a workout, and how prose announces itself.

use super::matcher::{Table, table};

/// Each is all of its sentence.
pub static RULES: Table = table! {
    "if you? finish _|all* before|in|by|under the? <Stage> mark|cap? ,? you? add|earn a? more? <Extra> _|proceed|go|cap|complete*" => , "If finished before 8:00, add 4 minutes";
    "if you? finish in time ,? you? add|earn a? more? <Extra> _|proceed|go*" => Stage, "If finished in time, add 4 minutes";
    "if you? finish in time ,? you? add|earn <Extra#> more min _|proceed|go*" => Stage, "If you finish in time, you earn 3 more minutes";
    "if you? finish in time ,? go|continue on? until <Until>" => Stage, "If finished in time, go on until 12:00";
    "if you? finish before|by <Stage> ,? then|continue? until <Until>" => , "If completed before 4:00, then until 8:00";
    "each|every finish? rounds add <CapGrowth> to the cap|clock" => , "Each finished round adds 2:00 to the cap";
    "rest until the? clock? ~you? min? <Until#> mark? [ on the clock ] [ ,? then complete|start part % ]" => , "Rest until 6:00";

    "repeat" => Again(2), "Repeat";
    "repeat this|it? _* (? for? a? total? of? <Again> times|rounds|sets|x total? )?" => , "Repeat (5 times total)";
    "repeat x <Again>" => , "Repeat x 3";
    "complete a total of <Again> rounds|sets" => , "Complete a total of 3 sets";
    "add|increase|+ each? _|reps* by? <Grows> _|reps|calories* after? each|every rounds|min|sets _*" => , "Add 1 rep each round";
    "each|every rounds ,? add|increase _|reps* <Grows> _|reps*" => , "Each round, add 2 reps";
    "decrease|subtract each? _|reps|work* by? <Shrinks> _|reps* after? each|every rounds|sets" => , "Decrease work by 5 seconds each round";
    "start with <FirstReps>|<Grows> of? each movement?" => , "Start with 1 rep each";
    "... ...?" => GoesOn, "and so on";
    "...? ,? continue|keep with|in? this|the? pattern|add _|<Aside>|reps|each|until|is|~you*" => GoesOn, "Continue this pattern until time is up";
    "... .? ,? add _|<Aside>|reps|each|every|rounds*" => GoesOn, "etc., adding 3 reps each round";
    "on|in the <InRound> rounds ,? complete? <Instead> _* [ ( instead of? <Aside>? ) ]" => , "On the 3rd round, do 11 burpees (instead of 9)";

    "start with the _*" => FromStart, "Start with the burpees";
    "pick|continue|start up|from? where you left_off %*" => Continued, "Pick up where you left off";
    "partition|break _|,|reps|work* as_needed|anyhow|any_order" => Partition, "Partition the dips and squats as needed";
    "partition _|,|reps|work* however|as [ you ~you|_ ]" => Partition, "Partition however you like";
    "tiebreak time|is* after|at _|sets|finish|each*" => Tiebreak, "Tiebreak: time after the last set of dips";
    "partner? switch|alt|swap after? each|every movement" => TurnsByStep, "Switch after each movement";
    "partner? switch|alt|swap after? each|every rounds" => TurnsByRound, "Partners switch every round";
    "note? we have? extended the cap to <Restated>" => , "Note: we have extended the cap to 18:00";

    "if you have|_* <Aside>? _* vest _|or* , wear it" => Harmless, "If you have a 20 lb vest, wear it";
    "<Several> person|partner work|working|at|is|will|rest %*" => Harmless, "One person works at a time";
    "only <Several> person|partner %*" => Harmless, "Only one partner on the bar";
    "pace|share|partition the? reps|work _|you|~you|as_needed*" => Harmless, "Split the reps as you like";
    "partner is %*" => Harmless, "Partner is rowing";
    "use <Several> _" => Harmless, "Use two dumbbells";
    "rest for? the? remaining_time|whatever %*" => Remaining, "Rest the remainder of each interval";
    "for max|total? distance" => Harmless, "For max distance";
    "with a continuously clock ,? complete <One> _|reps* the first min %*" => DeathBy, "With a continuously running clock, do 1 the first minute";
    "<One> _|reps* the first min %*" => DeathBy, "1 the first minute, 2 the second";
    "<Aside> _ _* is|=|consists %*" => Harmless, "One shuttle run is 25 feet out and back";

    "each|every sec of _* is a reps" => Harmless, "Every second of the hold is a rep";
    "each|a|the? tabata is <Work> of? work _|then|followed_by* <Off> of? rest _* <Rounds>? rounds?" => Harmless, "Each Tabata is 20 seconds of work and 10 seconds of rest";
    "( <Aside> _|reps|work* total _* )" => Harmless, "(24 minutes of effort in total)";
    "( total|about _|time* <Aside> _* )" => Harmless, "(total 4 miles)";
    "total _|time|work* =? <Aside> _*" => Harmless, "Total: 3000m";
};

/// Each opens a sentence that is prose, whatever else it holds.
pub static OPENERS: Table = table! {
    "score" => Score, "Score";
    "your|today|the score" => Score, "Your score";
    "scored" => Score, "Scored";
    "the|your|today|our? goal" => Aim, "Goal";
    "target|goal time|score|rounds|pace|number|reps|:" => Aim, "Target time";
    "target <Pace>" => Aim, "Target 1:45";
    "try for|to|and ![ complete|finish in ]" => Aim, "Aim for";
    "post|good_luck" => Aim, "Post";
    "pace|time|rpe :" => Aim, "Pace:";
    "scale" => Scaling, "Scale";
    "option for|to|:" => Scaling, "Option for";
    "includes ~rx" => Scaling, "Includes Masters";
    "if you? is? can|not|have|unable|keep|as_needed" => Scaling, "If you cannot";
    "date|day|week :" => Detail, "Date:";
    "week <Aside>" => Detail, "Week 3";
    "optional _? vest" => Optional, "Optional weight vest";
    "average" => Optional, "Average";
    "good time|times|score" => Aim, "Good time";
    "no more" => Aim, "No more";
    "<Share> efforts $" => Optional, "100% effort";
    "time to _|work|go|start" => Optional, "Time to work";
    "start ~easy" => Advice, "Start light";
    "bw :" => Optional, "Bodyweight:";
    "best|post :" => Optional, "Best:";
    "flow :" => Advice, "Flow:";
    "kg _? :" => Optional, "KG conversions:";
    "next time|week" => Optional, "Next time";
};
